"""The one path from a student's files to their result.

`mldrills grade`, `nbgrader autograde` and Gradescope each describe their students as `HandIn`s, and
store the results in their own way. Everything between happens here.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import starmap

from grader.gradebook.results import StudentResult
from grader.grading.hand_in import Graded, HandIn
from grader.grading.hand_marks import score_written
from grader.grading.lateness import lateness
from grader.grading.lms_records import LmsRecord
from grader.grading.marker import Marker
from grader.grading.overrides import track_overrides
from grader.grading.pool import marking
from grader.grading.remembered import RememberedMarks
from grader.grading.scoring import conclude
from grader.grading.task import Task
from grader.i18n import _, speaking
from grader.problems.answer_file import read_answers
from grader.records.results import Outcome
from grader.records.submission import Flag, Marks, Submission, canonical_id, waiting_flag
from grader.sandbox.backend import Backend
from grader.submissions.entries import Entry
from grader.submissions.expected import ANSWERS
from grader.submissions.work import Work, read_work

_UNREAD_CELL = waiting_flag(
    "unread_cell",
    "A cell of the spreadsheet cannot be read as an answer, which may be a slip in copying it. "
    "Their page in report.html says which and why. Correct it, or accept that it earns nothing.",
)


@contextmanager
def grade_all(
    task: Task,
    hand_ins: Iterable[HandIn],
    class_ids: Collection[str],
    backend: Backend,
    jobs: int | None = None,
    *,
    files_of: Callable[[str], Sequence[Entry]] = lambda _student: (),
    remember: bool = False,
) -> Iterator[Iterator[Graded]]:
    """Grade the hand-ins in order, reading each only shortly before it is marked.

    `class_ids` are the IDs of the whole class, by which a mistyped ID is told from a classmate's.
    `files_of` gives a classmate's files, where the caller has them, to tell a copy from a slip.
    With `remember`, marks are kept for a later run in which a hand-in has an `earlier` result.
    """
    known = {canonical_id(student): student for student in class_ids}
    marker = Marker(task.course, list(task.expected.functions), task.problems, backend)
    remembered = RememberedMarks(task, backend)

    def read(hand_in: HandIn) -> Graded:
        job = _read(task, hand_in)
        if classmate := known.get(canonical_id(job.submission.other_id)):
            theirs = read_answers(read_work(files_of(classmate), task.expected).answers)
            is_copy = theirs.answers == read_answers(job.submission.answers).answers
            submission = replace(job.submission, other_is_classmate=True, is_copy=is_copy)
            job = replace(job, submission=submission)
        return replace(job, remembered=remembered.get(job.submission)) if hand_in.earlier else job

    def score(job: Graded, marks: Marks) -> Graded:
        if remember and marker.is_repeatable and not job.remembered:
            remembered.put(job.submission, marks)
        return _score(task, job, marks)

    def build_questions() -> None:
        if remember and not remembered.any_found:  # so the whole class is about to be marked
            task.build_questions(class_ids)

    with marking(marker, map(read, hand_ins), jobs, build_questions, lazily=remember) as marked:
        yield starmap(score, marked)


def _read(task: Task, hand_in: HandIn) -> Graded:
    """Read a hand-in's files and work out its lateness. The result has no items yet."""
    language = hand_in.language or task.language
    work = _work(task, hand_in, language)
    of_handout = hand_in.language or task.feedback.of_work((work.answers, *work.code.cells))
    if of_handout != language:
        language = of_handout
        work = _work(task, hand_in, language)
    # The report is in English, whichever language the student is told in.
    has_reasons = language != "en" and any(fate.fate == "unmatched" for fate in work.fates)
    fates = _work(task, hand_in, "en").fates if has_reasons else work.fates
    with speaking(language):
        variant_id, flags = _variant_id(hand_in, work)
    flags += [*hand_in.flags, *work.flags, *(task.flags if work.graded else ())]
    stamp = None
    if task.provenance and work.graded:
        stamp, doubts = task.provenance.check(variant_id, work.answers, work.code.cells)
        flags += doubts

    counted = work.graded or [entry for entry in hand_in.entries if not entry.skip]
    record = hand_in.record if work.handed_in else LmsRecord()
    times = [entry.time for entry in counted if work.handed_in]
    marked_late = any(entry.late for entry in counted)
    late, time_flags = lateness(task.policy, times, marked_late, record, hand_in.extension)
    result = StudentResult(
        id=hand_in.id,
        name=hand_in.name,
        language=language,
        status="graded" if work.graded else "unreadable" if work.handed_in else "missing",
        score=None,
        max_score=0,
        lateness=late,
        variant_id=variant_id,
        group=hand_in.group,
        flags=(*flags, *time_flags),
        digest=work.digest,
        files=tuple(fates),
    )
    # On a sheet that the instructor chose, the answers may still give the student's own ID.
    members = (*hand_in.members, hand_in.id) if hand_in.sheet else hand_in.members
    submission = Submission(
        variant_id, language, work.code, work.answers, work.unreadable, members=members
    )
    typed = {canonical_id(one): one for one in read_answers(work.answers).ids}
    if len(typed) == 1 and canonical_id(variant_id) not in typed and not hand_in.sheet:
        (other_id,) = typed.values()
        submission = replace(submission, other_id=other_id)
    return Graded(hand_in, work, stamp, result, submission)


def _work(task: Task, hand_in: HandIn, language: str) -> Work:
    with speaking(language):
        return read_work(hand_in.entries, task.expected, hand_in.ignored, hand_in.accepted)


def _variant_id(hand_in: HandIn, work: Work) -> tuple[str, list[Flag]]:
    """The ID that picks a student's numbers. If none is known, the answers are set aside."""
    if hand_in.sheet:
        return hand_in.sheet, []
    if hand_in.members and hand_in.id_from == "instructor":  # a group solves one member's sheet
        members = {canonical_id(one): one for one in hand_in.members}
        given = re.split(r"[\s,;]+", canonical_id(" ".join(read_answers(work.answers).ids)))
        return next((members[one] for one in given if one in members), hand_in.members[0]), []
    if hand_in.id_from == "instructor" or not work.answers:
        return hand_in.id, []
    typed = read_answers(work.answers)
    claims = set(map(canonical_id, typed.ids))
    # A folder such as `2026001_Kim` holds the ID among other words.
    words = set(re.findall(r"[a-z0-9]+", canonical_id(hand_in.id)))
    if len(claims) == 1 and (hand_in.id_from == "nobody" or claims <= words):
        return typed.ids[0], []
    if hand_in.id_from == "folder" or not typed.labels:
        return hand_in.id, []
    work.answers = ""
    work.unreadable[ANSWERS] = _(
        "The answers do not give one student ID, so it is not known which numbers were yours."
    )
    message = (
        "Neither the download nor the answers give their student ID, so the answers were not "
        f"marked. Use a roster that has it, or give it in a [[match]] for `{hand_in.label}`."
    )
    return hand_in.id, [Flag("no_id", message, holds=True)]


def _score(task: Task, unmarked: Graded, marks: Marks) -> Graded:
    """Turn marks into a result: weights, overrides, marks by hand and the late penalty."""
    hand_in = unmarked.hand_in
    result = replace(
        unmarked.result, output=marks.output, notes=marks.notes, variant_id=marks.variant_id
    )
    result, outdated = track_overrides(result, hand_in.overrides, hand_in.earlier)
    flags = [*result.flags, *marks.flags, *filter(None, [outdated])]
    if hand_in.is_transcribed and any(item.outcome is Outcome.UNREADABLE for item in marks.items):
        flags.append(_UNREAD_CELL)
    unsettled = (flag for flag in flags if not flag.is_accepted(hand_in.accepted, hand_in.id))
    result = replace(result, flags=tuple(unsettled))
    overrides = () if outdated in result.flags else hand_in.overrides
    result = replace(result, items=tuple(task.scheme.score(one, overrides) for one in marks.items))
    written = unmarked.work.written
    result = score_written(task.scheme, result, written, hand_in.marks, overrides, hand_in.earlier)
    total = next((override for override in overrides if not override.item), None)
    return replace(unmarked, result=conclude(result, total))
