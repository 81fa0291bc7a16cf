"""Marking one submission after another: its code in a worker, its typed answers here."""

from collections.abc import Sequence
from dataclasses import replace

from grader.checks.judge import Judge
from grader.course.course import Course
from grader.course.fingerprint import reads_clock
from grader.errors import InputError
from grader.grading.code import mark_code, widest_limits
from grader.grading.explaining import Explainer
from grader.grading.typed import mark_sheet
from grader.i18n import speaking
from grader.packages import is_installed
from grader.records.results import Item, Outcome
from grader.records.submission import Marks, Submission
from grader.releases.problem_set import ProblemSet
from grader.runner.failure import printable
from grader.sandbox.backend import Backend, CannotStart
from grader.sandbox.choice import cannot_confine
from grader.submissions.expected import ANSWERS


class Marker:
    """Marks submissions one at a time.

    Creating one starts no process. Call `check` before any `mark`, and `close` at the end.
    """

    def __init__(
        self, course: Course, topics: Sequence[str], problems: ProblemSet | None, backend: Backend
    ) -> None:
        chosen = course.topics(topics) if topics else []
        self._exercises = [exercise for topic in chosen for exercise in topic.exercises]
        self.is_repeatable = not reads_clock(course)
        self._judge = Judge(course.secret, reuse=self.is_repeatable)
        self._packages = course.settings.packages or ()
        self._limits = widest_limits(course.settings.limits, self._exercises)
        # A check runs in its topic's given/ folder, and threads share one working directory.
        self.changes_directory = any(exercise.given.folder for exercise in self._exercises)
        self._problems = problems
        self.backend = backend
        explainer = Explainer(self._exercises, backend, self._limits)
        self._explainer = explainer if course.settings.diagnosis else None

    def check(self) -> None:
        """Raise `InputError` unless the course's packages and the back end work here."""
        if self._exercises:
            if missing := [name for name in self._packages if not is_installed(name)]:
                raise InputError(
                    f"course.toml lets students use {', '.join(missing)}, which this Python lacks.",
                    f"Nothing was graded. Run: python -m pip install {' '.join(missing)}",
                )
            try:
                self.backend.check()
            except CannotStart as error:
                raise cannot_confine(str(error)) from error

    def mark(self, submission: Submission) -> Marks:
        """Judge the submission's code and mark its typed answers."""
        with speaking(submission.language):
            code = mark_code(
                submission.code,
                self._exercises,
                self._judge,
                self.backend,
                self._limits,
                self._explainer,
            )
            sheet = mark_sheet(self._problems, submission)
        items = tuple(_finish(item, submission) for item in (*code.items, *sheet.items))
        flags = (*code.flags, *sheet.flags)
        return replace(code, items=items, flags=flags, variant_id=sheet.variant_id)

    def close(self) -> None:
        """Stop the back end's processes."""
        self.backend.close()


def _finish(item: Item, submission: Submission) -> Item:
    """Report an item as unreadable if its file was, and make its text safe to print."""
    why = submission.unreadable.get(item.topic if item.kind == "code" else ANSWERS)
    if why and item.outcome is Outcome.UNATTEMPTED:
        return replace(item, outcome=Outcome.UNREADABLE, message=why, detail="")
    if item.outcome is Outcome.PASSED:
        return item
    return replace(item, message=printable(item.message), detail=printable(item.detail))
