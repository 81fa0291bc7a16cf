"""A diagnosis on the student's own machine."""

import sys
import time
from collections.abc import Iterable, Mapping, Sequence

from grader.checks.verdict import Verdict
from grader.diagnosis.explaining.findings import Explanation
from grader.records.calls import Student
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.student.workspace.kit import Kit

# Steps usually end a diagnosis before its time is up. A browser is slower.
_MOST_SECONDS, _EFFORT = (3, 3) if sys.platform == "emscripten" else (0.8, 8)


def explanation(
    verdict: Verdict,
    student: Student,
    texts: Mapping[str, str] | None,
    kit: Kit | None,
    others: Iterable[Verdict],
    neighbours: Sequence[Exercise] = (),
) -> Explanation:
    """Return what a diagnosis adds to a verdict. See `Diagnoser.explain`."""
    if verdict.outcome in (Outcome.PASSED, Outcome.UNATTEMPTED):
        return Explanation()
    deadline = time.monotonic() + _MOST_SECONDS
    from grader.diagnosis.diagnoser import Diagnoser  # right code does not pay for the import

    diagnoser = Diagnoser(kit.casebook if kit else None, deadline)
    return diagnoser.explain(verdict, student, texts, neighbours, others, _EFFORT)
