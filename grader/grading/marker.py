"""Marking one submission after another: its code in a worker, its typed answers here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from grader.checks.judge import Judge
from grader.course.course import Course
from grader.errors import CourseError, InputError
from grader.grading.code import mark_code, widest_limits
from grader.grading.explaining import Explainer
from grader.i18n import _, speaking
from grader.packages import is_installed
from grader.problems.answer_file import read_answers
from grader.records.results import Item, Outcome
from grader.records.submission import Flag, Marks, Submission
from grader.releases.fit import respelled_ids
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem
from grader.runner.failure import printable
from grader.sandbox.backend import Backend, CannotStart
from grader.sandbox.choice import cannot_confine

_IMPORTS_CLOCK = re.compile(rb"(?:import|from) (?:\w+, )*(?:time|timeit|datetime)\b")
_OTHER_ZEROS = Flag(
    "id_mismatch",
    "The answers fit the sheet of their ID with other leading zeros, and were marked on that. "
    "Correct the ID in the roster, or accept the marks.",
    holds=True,
    accept="leading zeros",
)


class Marker:
    """Marks submissions one at a time.

    Creating one starts no process. Call `check` before any `mark`, and `close` at the end.
    """

    def __init__(
        self, course: Course, topics: Sequence[str], problems: ProblemSet | None, backend: Backend
    ) -> None:
        chosen = course.topics(topics) if topics else []
        self._exercises = [exercise for topic in chosen for exercise in topic.exercises]
        # A check that times the code may judge the same replies differently.
        sources = (path.read_bytes() for path in course.root.glob("solutions/**/*.py"))
        self.is_repeatable = not any(map(_IMPORTS_CLOCK.search, sources))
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
            variant_id, answers, flags = self._mark_sheet(submission)
        finished = tuple(_finish(item, submission) for item in (*code.items, *answers))
        return replace(code, items=finished, flags=(*code.flags, *flags), variant_id=variant_id)

    def close(self) -> None:
        """Stop the back end's processes."""
        self.backend.close()

    def _mark_sheet(self, submission: Submission) -> tuple[str, list[Item], list[Flag]]:
        """Mark the answers on the sheet that the student solved. Returns that sheet's ID too."""
        items, flags = self._mark_answers(submission)
        if not submission.other_id:
            return self._with_other_zeros(submission, items) or (submission.id, items, flags)
        other_items, other_flags = self._mark_answers(replace(submission, id=submission.other_id))
        own, other = (sum(item.score for item in marked) for marked in (items, other_items))
        if other <= own:
            return submission.id, items, flags
        if submission.other_is_classmate:  # a slip of one digit, or a copy: a person must judge
            remedy = f" On the numbers of that classmate they would earn {other:g}, not {own:g}."
            mismatch, *rest = flags
            return (
                submission.id,
                items,
                [replace(mismatch, message=mismatch.message + remedy), *rest],
            )
        message = "The answers give a mistyped ID, and were marked on the sheet of that ID."
        return submission.other_id, other_items, [Flag("id_mismatch", message), *other_flags]

    def _with_other_zeros(
        self, submission: Submission, items: Sequence[Item]
    ) -> tuple[str, list[Item], list[Flag]] | None:
        """The marks on the sheet of the same ID with other leading zeros, if that was solved."""
        # On the wrong sheet, many answers are wrong in no known way.
        strange = sum(item.outcome is Outcome.WRONG and not item.mistake for item in items)
        answered = sum(item.outcome in (Outcome.WRONG, Outcome.PASSED) for item in items)
        if not self._problems or 3 * strange <= answered:
            return None
        files = {submission.id: read_answers(submission.answers)}
        if not (spelt := respelled_ids(self._problems, files).get(submission.id)):
            return None
        members = (submission.id, *submission.members)
        items, flags = self._mark_answers(replace(submission, id=spelt, members=members))
        return spelt, items, [_OTHER_ZEROS, *flags]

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
                failed[frozen.number] = [
                    item
                    for item in _failed_items(frozen, error, submission)
                    if item.name in self._problems.labels("answer", frozen)
                ]
        items, flags = mark_answers(
            questions,
            submission.answers,
            submission.id,
            members=submission.members,
            plain=_plain,
            translations=self._problems.translations,
            pool=self._problems.other_variants,
        )
        if not failed:
            return items, flags
        marked = iter(items)
        ordered = [
            item
            for frozen in release.problems
            for item in failed.get(frozen.number)
            or [next(marked) for _label in self._problems.labels("answer", frozen)]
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


@cache
def _plain(markdown: str) -> str:
    from grader.render.text import to_plain  # slow to import, and only a wrong option needs it

    return to_plain(markdown)
