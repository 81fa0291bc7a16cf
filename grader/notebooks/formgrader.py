"""Marks that people gave in formgrader, for `mldrills grade` to carry into the LMS's upload."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.errors import InputError, first_few
from grader.gradebook.adjustments import Override
from grader.gradebook.marks import HandMark
from grader.grading.hand_in import HandIn
from grader.grading.task import Task
from grader.notebooks.registry import FILE, read_registry
from grader.notebooks.source import cell_of
from grader.records.submission import Flag
from grader.submissions.spreadsheet_ids import SpreadsheetIds

_SOURCE = "formgrader"
_NOT_OURS = Flag(
    "formgrader",
    "Formgrader has a mark for a cell that is no item of the course, so it is not counted. To "
    "count it, give the total in an [[override]].",
    holds=True,
    accept="other cells",
)


@dataclass
class ManualMarks:
    """What formgrader holds for one assignment."""

    marks: list[HandMark] = field(default_factory=list)  # of written answers
    overrides: list[Override] = field(default_factory=list)  # of what was autograded
    with_other_cells: set[str] = field(default_factory=set)  # marked in a cell that is not ours
    notices: list[str] = field(default_factory=list)

    def apply(self, task: Task, hand_in: HandIn) -> HandIn:
        """Add the student's overrides, except for items that the adjustments file sets."""
        taken = [task.scheme.named(one.item) for one in hand_in.overrides if one.item]
        own = (one for one in self.overrides if one.student == hand_in.id)
        added = [one for one in own if task.scheme.named(one.item or "") not in taken]
        flags = [_NOT_OURS] if hand_in.id in self.with_other_cells else []
        return replace(
            hand_in, overrides=[*hand_in.overrides, *added], flags=[*hand_in.flags, *flags]
        )


def manual_marks(
    task: Task, submissions: Path, named: Path | None, students: Sequence[str]
) -> ManualMarks:
    """Read the named nbgrader course, or else one around the submissions or in the course."""
    root = task.course.root
    nearby = [*submissions.resolve().parents, root, *(p.parent for p in root.glob(f"*/{FILE}"))]
    folder = next((one for one in ([named] if named else nearby) if _has_release(one, task)), None)
    if named and not folder:
        raise InputError(
            f"{named} is no nbgrader course with this release of the assignment.",
            "Give --formgrader the folder that `mldrills nbgrader` wrote to.",
        )
    found = ManualMarks()
    if not folder:
        return found
    slots = defaultdict(list)
    for slot in task.scheme.worth:
        slots[cell_of(slot)].append(slot)
    ids, strangers = SpreadsheetIds(students), set()
    for name, cell, share, comment in _manual_scores(folder.resolve(), task.assignment or ""):
        if not (student := ids.find(name)):
            strangers.add(name)
            continue
        if cell not in slots and share:
            found.with_other_cells.add(student)
        # The parts of a topic's problems have one cell, so each gets the same share.
        for slot in slots.get(cell, ()):
            score = round(share * task.scheme.worth[slot], 6)
            if slot.kind == "written":
                found.marks.append(HandMark(student, slot.name, score, comment, "", _SOURCE))
            else:
                reason = f"marked in {_SOURCE}"
                found.overrides.append(
                    Override(student=student, item=slot.names[0], score=score, reason=reason)
                )
    if found.marks or found.overrides:
        found.notices.append(f"Marks given in formgrader were taken from {folder}.")
    if strangers:
        names = first_few(sorted(strangers), 10)
        found.notices.append(f"Formgrader has marks for IDs that are not in this class: {names}.")
    return found


def _has_release(folder: Path, task: Task) -> bool:
    entry = read_registry(folder).get(task.assignment or "")
    return bool(entry and task.release and entry.release == task.release.salt)


def _manual_scores(folder: Path, assignment: str) -> Iterator[tuple[str, str, float, str]]:
    """The student, cell, share of its points and comment of each score that a person gave."""
    from nbgrader.api import Comment, Grade, Gradebook
    from sqlalchemy import or_, select

    from grader.notebooks.setup import read_layout

    _config, layout = read_layout(folder)
    with chdir(folder), Gradebook(layout.db_url, layout.course_id) as gradebook:
        remarks = gradebook.db.scalars(select(Comment).where(Comment.manual_comment.is_not(None)))
        comments = {(one.notebook_id, one.name): one.manual_comment for one in remarks}
        by_hand = or_(Grade.manual_score.is_not(None), Grade.extra_credit > 0)
        for grade in gradebook.db.scalars(select(Grade).where(by_hand)):
            if grade.assignment.name == assignment and grade.max_score:
                comment = comments.get((grade.notebook_id, grade.name), "")
                yield grade.student.id, grade.name, max(grade.score, 0) / grade.max_score, comment
