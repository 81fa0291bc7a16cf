"""Finding the call behind a failure, where the check made several before it looked at any."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from grader.checks.compare import Mismatch
from grader.checks.describe import show
from grader.records.calls import Reply

_MOST_REPLAYS = 12


class _Description(NamedTuple):
    """Enough of an error to tell it from another."""

    kind: type
    args: Any
    reason: Any
    actual: Hashable


def suspects(
    replies: list[Reply], error: Exception, replay: Callable[[list[Reply]], Exception | None]
) -> list[int]:
    """The calls whose results the failure depends on. `replay` runs the check on given replies."""
    found = []
    is_comparison = isinstance(error, Mismatch) and error.has_expected
    description, expected = _description(error), _comparable(getattr(error, "expected", None))
    for index in range(len(replies))[-_MOST_REPLAYS:]:
        changed = _shifted(replies[index].value) if is_comparison else None
        outcome = replay([*replies[:index], Reply(changed), *replies[index + 1 :]])
        if changed is not None:
            if outcome is None or _is_same_comparison(outcome, expected, description.actual):
                found.append(index)
        elif _description(outcome) != description:
            # None breaks any result that the check has looked at, so only the last such counts.
            found = [index]
    return found


def _is_same_comparison(outcome: Exception, expected: Hashable, actual: Hashable) -> bool:
    """Whether the same comparison has failed, now on another value than `actual`.

    If another comparison fails in its place, the changed result had passed its own.
    """
    if not isinstance(outcome, Mismatch) or _comparable(outcome.expected) != expected:
        return False
    return _comparable(outcome.actual) != actual


def _description(error: Exception | None) -> _Description:
    args, reason, actual = (getattr(error, name, None) for name in ("args", "reason", "actual"))
    return _Description(type(error), args, reason, _comparable(actual))


def _comparable(value: Any) -> Hashable:
    """A form of a value that `==` can compare. An array's text would be slow to make."""
    is_numbers = isinstance(value, np.ndarray) and value.dtype.kind in "biuf"
    return (value.shape, value.tobytes()) if is_numbers else show(value)


def _shifted(value: Any) -> Any:
    """Other numbers in the same form, or None if the value is not made of numbers."""
    if isinstance(value, list | tuple):
        entries = [_shifted(entry) for entry in value]
        return type(value)(entries) if entries and all(e is not None for e in entries) else None
    if isinstance(value, bool):
        return not value
    is_numeric = isinstance(value, int | float | np.ndarray) and np.size(value)
    with np.errstate(over="ignore"):  # a wrong result may be near the largest float
        return 2 * np.nan_to_num(value, posinf=0, neginf=0) + 7 if is_numeric else None
