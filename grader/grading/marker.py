"""Marking one submission after another: its code in a worker, its typed answers here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.checks.judge import Judge
from grader.course.course import Course
from grader.errors import CourseError
from grader.i18n import _, speaking
from grader.records.results import Item, Outcome
from grader.records.submission import Flag, Marks, Submission
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem, Release
from grader.runner.failure import printable
from grader.sandbox.backend import Backend, CannotStart
from grader.sandbox.choice import cannot_confine
from grader.sandbox.worker import Worker


class Marker:
    """Marks submissions one at a time.

    Creating one starts no process. Call `check` before any `mark`, and `close` at the end.
    """

    def __init__(
        self, course: Course, topics: Sequence[str], release: Release | None, backend: Backend
    ) -> None:
        chosen = course.topics(topics) if topics else []
        self._exercises = [exercise for topic in chosen for exercise in topic.exercises]
        self._judge = Judge(course.secret)
        self._limits = course.settings.limits
        self._problems = ProblemSet(course, release) if release else None
        self.backend = backend

    def check(self) -> None:
        """Raise `InputError` unless the back end works on this machine."""
        if self._exercises:
            try:
                self.backend.check()
            except CannotStart as error:
                raise cannot_confine(str(error)) from error

    def mark(self, submission: Submission) -> Marks:
        """Judge the submission's code and mark its typed answers."""
        with speaking(submission.language):
            with Worker(self.backend, submission.code, self._limits) as worker:
                verdicts = self._judge.verdicts(self._exercises, worker)
            answers, flags = self._mark_answers(submission)
            items = (*(verdict.item() for verdict in verdicts), *answers)
        finished = tuple(_finish(item, submission) for item in items)
        return Marks(finished, tuple(flags), worker.output)

    def close(self) -> None:
        """Stop the back end's processes."""
        self.backend.close()

    def _mark_answers(self, submission: Submission) -> tuple[list[Item], list[Flag]]:
        if not self._problems:
            return [], []
        from grader.problems.marking import mark_answers

        release = self._problems.release
        questions, failed = [], {}
        for frozen in release.problems:
            index = release.pick(frozen, submission.id)
            try:
                questions.append(self._problems.question(frozen, index, submission.language))
            except CourseError as error:
                failed[frozen.number] = list(_failed_items(frozen, error, submission))
        items, flags = mark_answers(questions, submission.answers, submission.id)
        if not failed:
            return items, flags
        marked = iter(items)
        ordered = [
            item
            for frozen in release.problems
            for item in failed.get(frozen.number) or [next(marked) for _part in frozen.parts]
        ]
        # Answers to a problem that could not be built look like unknown labels, but are no error.
        return ordered, [flag for flag in flags if flag.kind != "unknown_label"]


def _failed_items(
    frozen: FrozenProblem, error: CourseError, submission: Submission
) -> Iterator[Item]:
    """The items of a problem whose question could not be built."""
    for part, label in frozen.labels.items():
        item = Item(
            frozen.topic,
            label,
            "answer",
            Outcome.UNATTEMPTED,
            0.0,
            frozen.parts[part],
            part=f"{frozen.name}.{part}",
        )
        if submission.answers.strip():
            message = _("The grader failed on this problem. This says nothing about your answer.")
            item = replace(item, outcome=Outcome.GRADER_ERROR, message=message, detail=str(error))
        yield item


def _finish(item: Item, submission: Submission) -> Item:
    """Report an item as unreadable if its file was, and make its text safe to print."""
    why = submission.unreadable.get(item.topic if item.kind == "code" else "answers")
    if why and item.outcome is Outcome.UNATTEMPTED:
        return replace(item, outcome=Outcome.UNREADABLE, message=why, detail="")
    if item.outcome is Outcome.PASSED:
        return item
    return replace(item, message=printable(item.message), detail=printable(item.detail))
