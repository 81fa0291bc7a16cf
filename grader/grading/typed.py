"""Marks one submission's typed answers, on the sheet that the student solved."""

from dataclasses import replace
from functools import cache

from grader.errors import CourseError
from grader.i18n import _
from grader.problems.answer_file import read_answers
from grader.records.results import Item, Outcome
from grader.records.submission import Flag, Marks, Submission, sheet_line
from grader.releases.fit import respelled_ids
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem

_MISTYPED_ID = Flag(
    "id_mismatch", "The answers give a mistyped ID, and were marked on the sheet of that ID."
)
_OTHER_ZEROS = Flag(
    "id_mismatch",
    "The answers fit the sheet of their ID with other leading zeros, and were marked on that. "
    "Correct the ID in the roster, or accept the marks.",
    holds=True,
    accept="leading zeros",
)


def mark_sheet(problems: ProblemSet | None, submission: Submission) -> Marks:
    """Mark the answers, with messages in the current language.

    A student who mistyped their ID got another sheet, so that one is tried too.
    """
    if problems is None:
        return Marks((), variant_id=submission.id)
    own = _mark(problems, submission)
    if not submission.other_id:
        return _with_other_zeros(problems, submission, own) or own
    other = _mark(problems, replace(submission, id=submission.other_id))
    own_score, other_score = (sum(item.score for item in marks.items) for marks in (own, other))
    if other_score <= own_score:
        return own
    if not submission.other_is_classmate:
        return replace(other, flags=(_MISTYPED_ID, *other.flags))
    mismatch, *rest = own.flags
    copied = " That classmate handed in the same answers." if submission.is_copy else ""
    message = (
        f"{mismatch.message}{copied} On the numbers of that classmate they would earn "
        f"{other_score:g}, not {own_score:g}. If the ID was a slip, "
        f"`{sheet_line(submission.other_id, submission.id)}` marks them there."
    )
    # Other answers than the classmate's may be honest work after a slip, so a person must judge.
    flag = Flag(mismatch.kind, message, holds=not submission.is_copy, accept="own sheet")
    return replace(own, flags=(flag, *rest))


def _with_other_zeros(problems: ProblemSet, submission: Submission, own: Marks) -> Marks | None:
    """The marks on the sheet of the same ID with other leading zeros, if that was solved."""
    # On the wrong sheet, many answers are wrong in no known way.
    unexplained = sum(item.outcome is Outcome.WRONG and not item.mistake for item in own.items)
    answered = sum(item.outcome in (Outcome.WRONG, Outcome.PASSED) for item in own.items)
    if 3 * unexplained <= answered:
        return None
    files = {submission.id: read_answers(submission.answers)}
    if not (spelt := respelled_ids(problems, files).get(submission.id)):
        return None
    members = (submission.id, *submission.members)
    marks = _mark(problems, replace(submission, id=spelt, members=members))
    return replace(marks, flags=(_OTHER_ZEROS, *marks.flags))


def _mark(problems: ProblemSet, submission: Submission) -> Marks:
    """Mark the answers on the sheet of `submission.id`."""
    from grader.problems.marking import mark_answers

    questions, failed = [], []
    for frozen in problems.release.problems:
        index = problems.release.pick(frozen, submission.id)
        try:
            questions.append(problems.question(frozen, index, submission.language))
        except CourseError as error:
            failed += [_failed_item(frozen, part, error, submission) for part in frozen.labels]
    items, flags = mark_answers(
        questions,
        submission.answers,
        submission.id,
        members=submission.members,
        plain=_plain,
        translations=problems.translations,
        pool=problems.other_variants,
    )
    if failed:
        by_label = {item.name: item for item in (*items, *failed)}
        items = [by_label[label] for label in problems.labels("answer")]
        # Answers to a problem that could not be built look like unknown labels, but are no error.
        flags = [flag for flag in flags if flag.kind != "unknown_label"]
    return Marks(tuple(items), tuple(flags), variant_id=submission.id)


def _failed_item(
    frozen: FrozenProblem, part: str, error: CourseError, submission: Submission
) -> Item:
    """The item for one part of a problem whose question could not be built."""
    label, points, key = frozen.labels[part], frozen.parts[part], f"{frozen.name}.{part}"
    item = Item(frozen.topic, label, "answer", Outcome.UNATTEMPTED, 0.0, points, part=key)
    if not submission.answers.strip():
        return item
    message = _("The grader failed on this problem. This says nothing about your answer.")
    return replace(item, outcome=Outcome.GRADER_ERROR, message=message, detail=str(error))


@cache
def _plain(markdown: str) -> str:
    from grader.render.text import to_plain  # slow to import, and only a wrong option needs it

    return to_plain(markdown)
