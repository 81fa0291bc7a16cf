"""Keeping edited code from filling the memory, or from hanging where no step is counted."""

from functools import partial
from typing import Any

import numpy as np

from grader.diagnosis.examining.sites import HOOKS, Hook, Site
from grader.diagnosis.examining.traced import Edit, Event, Observation
from grader.runner.imports import is_from_package

_LARGEST_VALUE = 20_000
# Compiled code in any other library might never end on an edited input, and cannot be stopped.
_SAFE_LIBRARIES = ("grader", "numpy", "pandas")


def editable(seen: Observation) -> list[Event]:
    """The sites that ran, except those whose values may reach a library that cannot be stopped."""
    events = list(seen.first.values())
    risky = [i for i, event in enumerate(events) if is_library_call(event)]
    return events[risky[-1] :] if risky else events


def is_library_call(event: Event) -> bool:
    """Whether this is a call into a library whose work no step counts."""
    function = event.args[0] if event.site.kind == "call" else None
    if function is None or HOOKS in getattr(function, "__globals__", ()):
        return False
    module = getattr(function, "__module__", None) or "builtins"
    return module.partition(".")[0] not in _SAFE_LIBRARIES and is_from_package(module)


def bounded(edit: Edit) -> dict[Site, Hook]:
    """The edit, made to raise on a huge value. In a loop, it could otherwise fill the memory."""

    def checked(hook: Hook, /, *args: Any, **kwargs: Any) -> Any:
        value = hook(*args, **kwargs)
        if _is_huge(value):
            raise OverflowError
        return value

    return {site: partial(checked, hook) for site, hook in edit.items()}


def _is_huge(value: Any) -> bool:
    if isinstance(value, int):
        return value.bit_length() > 200
    if isinstance(value, list | str | tuple):
        return len(value) > _LARGEST_VALUE or _is_inside(value, value)
    return isinstance(value, np.ndarray) and value.size > _LARGEST_VALUE


def _is_inside(target: Any, container: Any, depth: int = 3) -> bool:
    """Whether a list is nested in another. numpy never finishes with one that holds itself."""
    inner = [one for one in container if type(one) is list] if depth else []
    return any(one is target or _is_inside(target, one, depth - 1) for one in inner)
