"""The one path from a student's files to their result.

`mldrills grade`, `nbgrader autograde` and Gradescope each describe their students as `HandIn`s, and
store the results in their own way. Everything between happens here.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import Literal

from grader.gradebook.adjustments import Extension, Override
from grader.gradebook.marks import HandMark
from grader.gradebook.results import StudentResult
from grader.grading.hand_marks import score_written
from grader.grading.lateness import lateness
from grader.grading.marker import Marker
from grader.grading.overrides import track_overrides
from grader.grading.pool import marking
from grader.grading.records import Record
from grader.grading.remembered import RememberedMarks
from grader.grading.scoring import conclude
from grader.grading.task import Task
from grader.i18n import _, speaking
from grader.problems.answer_file import read_answers
from grader.records.submission import Flag, Marks, Submission, canonical_id
from grader.releases.stamp import Stamp
from grader.sandbox.backend import Backend
from grader.submissions.candidates import ANSWERS
from grader.submissions.entries import Entry, Fate
from grader.submissions.work import Work
from grader.submissions.written import WrittenAnswer, read_with_written


@dataclass(frozen=True)
class HandIn:
    """One student's files, with all that the caller knows about that student."""

    id: str
    entries: Sequence[Entry]
    name: str = ""
    language: str | None = None  # by default, the task's
    # Who says that `id` is the ID that picks their numbers: the instructor (by a roster, say),
    # only the name of their folder, or nobody, as when it is an LMS's own number.
    id_from: Literal["instructor", "folder", "nobody"] = "instructor"
    label: str = ""  # how the download names them
    ignored: Sequence[str] = ()  # paths that the instructor set aside
    accepted: Collection[str] = ()  # the names of flags that are settled, and of chosen files
    record: Record = field(default_factory=Record)
    extension: Extension | None = None
    overrides: Sequence[Override] = ()
    flags: Sequence[Flag] = ()  # doubts about whose work this is
    group: str = ""  # the group whose work this is
    members: Sequence[str] = ()  # that group's IDs, starting with whoever handed in
    earlier: StudentResult | None = None  # from the run before
    marks: Sequence[HandMark] = ()  # of their written answers


@dataclass(frozen=True)
class Graded:
    """A hand-in, what was read from its files, and its result."""

    hand_in: HandIn
    work: Work
    other_release: Stamp | None  # the release that the work was done on, if not the task's
    result: StudentResult
    submission: Submission  # the part of the work that is marked
    written: Mapping[str, WrittenAnswer]  # by label
    known: Marks | None = None  # remembered from the run before

    @property
    def group(self) -> str:
        """The group whose work this is, if any."""
        return self.hand_in.group

    @property
    def size(self) -> int:
        """About how many bytes this holds. An archive that was opened stays in memory."""
        files = sum(entry.size for entry in self.hand_in.entries)
        return files + sum(map(len, (self.work.answers, *self.work.code.texts)))


@contextmanager
def grade_all(
    task: Task,
    hand_ins: Iterable[HandIn],
    class_ids: Collection[str],
    backend: Backend,
    jobs: int | None = None,
    *,
    remember: bool = False,
) -> Iterator[Iterator[Graded]]:
    """Grade the hand-ins in order, reading each only shortly before it is marked.

    `class_ids` are the IDs of the whole class, by which a mistyped ID is told from a classmate's.
    With `remember`, marks are kept for a later run in which a hand-in has an `earlier` result.
    """
    known = set(map(canonical_id, class_ids))
    marker = Marker(task.course, list(task.expected.functions), task.problems, backend)
    remembered = RememberedMarks(task, backend)

    def read(hand_in: HandIn) -> Graded:
        job = _read(task, hand_in, known)
        return replace(job, known=remembered.get(job.submission)) if hand_in.earlier else job

    def score(job: Graded, marks: Marks) -> Graded:
        if remember and marker.is_repeatable and not job.known:
            remembered.put(job.submission, marks)
        return _score(task, job, marks)

    def word_questions() -> None:
        if remember and not remembered.has_helped:  # then the whole class is about to be marked
            task.word_questions(class_ids)

    with marking(marker, map(read, hand_ins), jobs, word_questions, lazily=remember) as marked:
        yield starmap(score, marked)


def _read(task: Task, hand_in: HandIn, class_ids: Collection[str]) -> Graded:
    """Read a hand-in's files and work out its lateness. The result has no items yet."""
    language = hand_in.language or task.language
    with speaking(language):
        work, written = read_with_written(
            hand_in.entries, task.expected, hand_in.ignored, hand_in.accepted, task.written
        )
        variant_id, flags = _variant_id(hand_in, work)
    own = hand_in.language or task.feedback.of_work((work.answers, *work.code.cells))
    if own != language:  # read it again, for messages in the language of their handout
        return _read(task, replace(hand_in, language=own), class_ids)
    flags += [*hand_in.flags, *work.flags, *(task.flags if work.graded else ())]
    stamp = None
    if task.provenance and work.graded:
        stamp, doubts = task.provenance.check(variant_id, work.answers, work.code.cells)
        flags += doubts

    counted = work.graded or [entry for entry in hand_in.entries if not entry.skip]
    record = hand_in.record if work.handed_in else Record()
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
        digest="".join([work.digest, *(answer.digest for answer in written.values())]),
        files=tuple(_fates_in_english(task, hand_in, work, language)),
    )
    submission = Submission(
        variant_id, language, work.code, work.answers, work.unreadable, members=hand_in.members
    )
    typed = {canonical_id(one): one for one in read_answers(work.answers).ids}
    if len(typed) == 1 and canonical_id(variant_id) not in typed:
        ((other, as_typed),) = typed.items()
        submission = replace(submission, other_id=as_typed, other_is_classmate=other in class_ids)
    return Graded(hand_in, work, stamp, result, submission, written)


def _fates_in_english(task: Task, hand_in: HandIn, work: Work, language: str) -> list[Fate]:
    """Why a file was not read is said to its student in their language, and in the report too."""
    if language != "en" and any(fate.fate == "unmatched" for fate in work.fates):
        with speaking("en"):
            work, _written = read_with_written(
                hand_in.entries, task.expected, hand_in.ignored, hand_in.accepted, task.written
            )
    return work.fates


def _variant_id(hand_in: HandIn, work: Work) -> tuple[str, list[Flag]]:
    """The ID that picks a student's numbers. If none is known, the answers are set aside."""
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
    hand_in = unmarked.hand_in
    result = replace(
        unmarked.result, output=marks.output, notes=marks.notes, variant_id=marks.variant_id
    )
    result, outdated = track_overrides(result, hand_in.overrides, hand_in.earlier)
    flags = (*result.flags, *marks.flags, *filter(None, [outdated]))
    unsettled = (flag for flag in flags if not flag.is_accepted(hand_in.accepted, hand_in.id))
    result = replace(result, flags=tuple(unsettled))
    overrides = () if outdated in result.flags else hand_in.overrides
    items = [task.scheme.score(item, overrides) for item in marks.items]
    by_hand = score_written(
        task.scheme, result, unmarked.written, hand_in.marks, overrides, hand_in.earlier
    )
    items += by_hand.items
    result = replace(result, flags=(*result.flags, *by_hand.flags), marked_work=by_hand.marked_work)
    total = next((override for override in overrides if not override.item), None)
    return replace(unmarked, result=conclude(result, items, total))
