"""What goes into the pipeline for one student, and what comes out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.gradebook.adjustments import Extension, Override
from grader.gradebook.marks import HandMark
from grader.gradebook.results import StudentResult
from grader.grading.lms_records import LmsRecord
from grader.records.submission import Flag, Marks, Submission, chosen_sheet
from grader.releases.stamp import Stamp
from grader.submissions.entries import Entry
from grader.submissions.work import Work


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
    record: LmsRecord = field(default_factory=LmsRecord)
    extension: Extension | None = None
    overrides: Sequence[Override] = ()
    flags: Sequence[Flag] = ()  # doubts about whose work this is
    group: str = ""  # the group whose work this is
    members: Sequence[str] = ()  # that group's IDs, starting with whoever handed in
    is_transcribed: bool = False  # staff typed their answers in, from paper
    earlier: StudentResult | None = None  # from the run before
    marks: Sequence[HandMark] = ()  # of their written answers

    @property
    def sheet(self) -> str | None:
        """The ID that picks their numbers, if the instructor has chosen one."""
        return chosen_sheet(self.accepted, (self.id, *self.members))


@dataclass(frozen=True)
class Graded:
    """A hand-in, what was read from its files, and its result."""

    hand_in: HandIn
    work: Work
    other_release: Stamp | None  # the release that the work was done on, if not the task's
    result: StudentResult
    submission: Submission  # the part of the work that is marked
    remembered: Marks | None = None  # its marks from the run before, if they still apply

    @property
    def size(self) -> int:
        """About how many bytes this holds. An archive that was opened stays in memory."""
        files = sum(entry.size for entry in self.hand_in.entries)
        return files + sum(map(len, (self.work.answers, *self.work.code.texts)))
