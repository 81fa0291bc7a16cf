"""Finding the call behind a failure, where the check made several before it looked at any."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.checks.compare import Mismatch
from grader.checks.describe import show
from grader.records.calls import Reply

_MOST_REPLAYS = 12


def suspects(
    replies: list[Reply], error: Exception, replay: Callable[[list[Reply]], Exception | None]
) -> list[int]:
    """The calls whose results the failure depends on. `replay` runs the check on given replies."""
    found = []
    for index in range(len(replies))[-_MOST_REPLAYS:]:
        is_comparison = isinstance(error, Mismatch) and error.has_expected
        other = _shifted(replies[index].value) if is_comparison else None
        then = replay([*replies[:index], Reply(other), *replies[index + 1 :]])
        if isinstance(error, Mismatch) and other is not None:
            # If a comparison with another value fails now, this result had passed its own.
            is_same = isinstance(then, Mismatch) and show(then.expected) == show(error.expected)
            if then is None or (is_same and show(getattr(then, "actual")) != show(error.actual)):  # noqa: B009
                found.append(index)
        elif type(then) is not type(error) or _words(then) != _words(error):
            found = [index]  # every result that the check has looked at ends it, so take the last
    return found


def _words(error: Any) -> tuple[Any, ...]:
    return error.args, getattr(error, "reason", ""), show(getattr(error, "actual", None))


def _shifted(value: Any) -> Any:
    """Other numbers in the same form, or None if the value is not made of numbers."""
    if isinstance(value, list | tuple):
        entries = [_shifted(entry) for entry in value]
        return type(value)(entries) if entries and all(e is not None for e in entries) else None
    if isinstance(value, bool):
        return not value
    is_numeric = isinstance(value, int | float | np.ndarray) and np.size(value)
    return 2 * np.nan_to_num(value, posinf=0, neginf=0) + 7 if is_numeric else None
