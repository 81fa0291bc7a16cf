"""The mldrills engine. What is importable from here is the API for a course's authors."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.checks.compare import as_array, as_frame, as_tuple, assert_close
    from grader.checks.handles import arguments_after, assert_instance, assert_raises
    from grader.checks.tiers import score_by_tiers
    from grader.course.decorators import (
        Function,
        check,
        choice,
        choices,
        mistake,
        number,
        vector,
        written,
    )

__all__ = [
    "Function",
    "arguments_after",
    "as_array",
    "as_frame",
    "as_tuple",
    "assert_close",
    "assert_instance",
    "assert_raises",
    "check",
    "choice",
    "choices",
    "mistake",
    "number",
    "score_by_tiers",
    "vector",
    "written",
]
_MODULES = ("course.decorators", "checks.compare", "checks.handles", "checks.tiers")


def __getattr__(name: str) -> Any:
    # On demand, so that the command line and the worker start without numpy or the checks.
    for module in _MODULES if name in __all__ else ():
        if name in vars(found := import_module(f"grader.{module}")):
            return getattr(found, name)
    raise AttributeError(f"module 'grader' has no attribute {name!r}")
