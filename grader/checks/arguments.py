"""How a check's argument that is not plain data reaches student code."""

import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

_SPECIAL_METHODS = ("__call__", "__len__", "__getitem__")


class CannotCross(TypeError):
    """A check used a value that cannot go between it and the student's code."""


def reference_to(value: Any, add_callback: Callable[[Any], int]) -> list[Any]:
    """The kind of stand-in that the student's code gets, and what it is built from.

    Student code can call the functions that are handed over here, and can do nothing else in the
    check's process. So a library's object, whose methods could reach files, is refused.
    """
    if isinstance(value, np.random.Generator):
        return ["generator", value.bit_generator.state]
    if isinstance(value, np.random.RandomState):
        return ["generator", value.get_state(legacy=False)]
    own = [kind for kind in type(value).__mro__ if _is_the_courses(kind)]
    if own or isinstance(value, SimpleNamespace):
        names = {*getattr(value, "__dict__", ()), *(name for kind in own for name in vars(kind))}
        shared = sorted(name for name in names if name[0] != "_" or name in _SPECIAL_METHODS)
        return ["members", {name: getattr(value, name) for name in shared}]
    if callable(value):
        return ["callback", add_callback(value)]
    raise CannotCross(
        f"the check passes a `{type(value).__name__}`, which cannot reach the student's code. Pass "
        "plain data, a function, an object of your own class, or just the parts that are needed, "
        "as in `SimpleNamespace(predict=model.predict)`."
    )


def _is_the_courses(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    is_standard = kind.__module__.partition(".")[0] in sys.stdlib_module_names
    return not is_standard and "-packages" not in (getattr(module, "__file__", None) or "")
