"""Telling a student about top-level statements that failed and cost them nothing."""

from collections.abc import Iterable

from grader.checks.verdict import Verdict
from grader.i18n import _
from grader.records.calls import Call, Code, Place
from grader.runner.failure import to_fault
from grader.runner.journal import Journal

_MOST_NOTES = 5


def loading_notes(journal: Journal, code: Code, verdicts: Iterable[Verdict]) -> list[str]:
    """A sentence for each failed statement that no verdict points at."""
    told = {verdict.place for verdict in verdicts}
    notes = []
    for step, failure in journal.failures.items():
        # The student's own text is never quoted: after a restart it could hold a hidden input.
        at_statement = failure._replace(source=step.source, line=step.line)
        fault = to_fault(at_statement, Call("", "", b""), code)
        calls_a_stub = failure.kind in ("stub", "needs")
        is_told = Place(failure.source, failure.line) in told
        if fault.place and not is_told and not calls_a_stub:
            notes.append(_("{place} was left out. {cause}", place=fault.place, cause=fault.cause))
    return list(dict.fromkeys(notes))[:_MOST_NOTES]
