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
    is_comparison = isinstance(error, Mismatch) and error.has_expected
    for index in range(len(replies))[-_MOST_REPLAYS:]:
        changed = _shifted(replies[index].value) if is_comparison else None
        outcome = replay([*replies[:index], Reply(changed), *replies[index + 1 :]])
        if isinstance(error, Mismatch) and changed is not None:
            if outcome is None or _is_same_comparison_of_other_value(outcome, error):
                found.append(index)
        elif _description(outcome) != _description(error):
            # None breaks any result that the check has looked at, so only the last such counts.
            found = [index]
    return found


def _is_same_comparison_of_other_value(outcome: Exception, error: Mismatch) -> bool:
    """If another comparison fails in its place, the changed result had passed its own."""
    if not isinstance(outcome, Mismatch) or show(outcome.expected) != show(error.expected):
        return False
    return show(outcome.actual) != show(error.actual)


def _description(error: Exception | None) -> tuple[Any, ...]:
    args, reason, actual = (getattr(error, name, None) for name in ("args", "reason", "actual"))
    return type(error), args, reason, show(actual)


def _shifted(value: Any) -> Any:
    """Other numbers in the same form, or None if the value is not made of numbers."""
    if isinstance(value, list | tuple):
        entries = [_shifted(entry) for entry in value]
        return type(value)(entries) if entries and all(e is not None for e in entries) else None
    if isinstance(value, bool):
        return not value
    is_numeric = isinstance(value, int | float | np.ndarray) and np.size(value)
    return 2 * np.nan_to_num(value, posinf=0, neginf=0) + 7 if is_numeric else None
