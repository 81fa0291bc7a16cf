"""How a check's argument that is not plain data reaches student code."""

import inspect
import pickle
import sys
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from io import BytesIO
from types import FunctionType, SimpleNamespace
from typing import Any

from grader.records.plain import Opaque
from grader.runner.imports import is_from_package

_SPECIAL_METHODS = ("__call__", "__len__", "__getitem__")


class CannotCross(TypeError):
    """A check used a value that cannot go between it and the student's code."""


def reference_to(value: Any, add_callback: Callable[[Any], int]) -> list[Any]:
    """The kind of stand-in that the student's code gets, and what it is built from.

    Student code can call the functions that are handed over here, and can do nothing else in the
    check's process. A library's object, whose methods could reach files, goes over as a copy.
    """
    if is_copied(value):
        return ["copy", _pickled(value)]
    own = [kind for kind in type(value).__mro__ if _is_from_course(kind)]
    if own or isinstance(value, SimpleNamespace):
        names = {*getattr(value, "__dict__", ()), *(name for kind in own for name in vars(kind))}
        shared = sorted(name for name in names if name[0] != "_" or name in _SPECIAL_METHODS)
        return ["members", {name: getattr(value, name) for name in shared}]
    return ["callback", add_callback(value)]


def is_copied(value: Any) -> bool:
    """Whether this is an object of a library's class, other than a function."""
    is_function = inspect.isroutine(value) or isinstance(value, type | partial)
    return not (is_function or isinstance(value, SimpleNamespace) or _stays_here(value))


def _pickled(value: Any) -> list[Any]:
    """A pickle, and the parts of the value that cross in their own ways.

    Pickles go only from a check to the student's code, and never back.
    """
    parts: list[Any] = []

    class Pickler(pickle.Pickler):
        def persistent_id(self, part: Any) -> int | None:
            if not _stays_here(part):
                return None
            parts.append(part)
            return len(parts) - 1

    try:
        Pickler(stream := BytesIO()).dump(value)
    except (AttributeError, TypeError, pickle.PicklingError) as error:
        raise CannotCross(
            f"the check passes a `{type(value).__name__}`, which cannot be copied for the "
            f"student's code ({error}). Pass just the parts that are needed, as in "
            "`SimpleNamespace(read=file.read)`."
        ) from None
    return [b64encode(stream.getvalue()).decode(), parts]


def _stays_here(value: Any) -> bool:
    """Whether this is a handle, or is made of the course's code, which a worker does not have."""
    defined = value if isinstance(value, type | FunctionType) else type(value)
    return isinstance(value, Opaque) or _is_from_course(defined)


def _is_from_course(definition: Any) -> bool:
    """Whether a class or function is from neither the standard library nor a package."""
    name = str(definition.__module__)
    has_file = getattr(sys.modules.get(name), "__file__", None) is not None
    is_standard = name.partition(".")[0] in sys.stdlib_module_names
    return has_file and not is_standard and not is_from_package(name)
