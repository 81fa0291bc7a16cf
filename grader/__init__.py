"""The mldrills engine. What is importable from here is the API for a course's authors."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.checks.compare import as_array, as_tuple, assert_close
    from grader.course.decorators import Function, check, choice, choices, mistake, number, vector

__all__ = [
    "Function",
    "as_array",
    "as_tuple",
    "assert_close",
    "check",
    "choice",
    "choices",
    "mistake",
    "number",
    "vector",
]


def __getattr__(name: str) -> Any:
    # On demand, so that the command line and the worker start without numpy or the checks.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    module = "checks.compare" if name.startswith("as") else "course.decorators"
    return getattr(import_module(f"grader.{module}"), name)
