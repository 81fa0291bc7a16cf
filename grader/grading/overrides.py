"""Noticing that a student's work has changed since the instructor overrode its score."""

from collections.abc import Sequence
from dataclasses import replace

from grader.gradebook.adjustments import Override
from grader.gradebook.results import StudentResult
from grader.records.seeds import stable_hash
from grader.records.submission import Flag

_NO_WORK = "none"


def track_overrides(
    result: StudentResult, overrides: Sequence[Override], earlier: StudentResult | None
) -> tuple[StudentResult, Flag | None]:
    """Record which work the overrides were made for, with a flag if that is not this work."""
    if not overrides:
        return result, None
    work = result.digest if result.status != "missing" else _NO_WORK
    decisions = [f"{stable_hash(one.item, one.score, one.reason):x}"[:8] for one in overrides]
    made_for = dict.fromkeys(decisions, work)
    all_zero = not any(one.score for one in overrides)
    if earlier and earlier.overridden_work:
        made_for |= {
            name: seen for name, seen in earlier.overridden_work.items() if name in made_for
        }
    elif earlier and not earlier.files and (earlier.override or all_zero):
        made_for = dict.fromkeys(decisions, _NO_WORK)  # it was written while there was no work
    result = replace(result, overridden_work=made_for)
    if work == _NO_WORK or set(made_for.values()) == {work}:
        return result, None
    message = (
        "Other work has arrived since the score was overridden. For that work to count, take the "
        "[[override]] out."
    )
    return result, Flag("overridden", message, holds=True, accept=f"override {work[:6]}")
