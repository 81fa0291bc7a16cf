"""Reading and writing nbgrader's gradebook, in a few statements a student.

Its records work out every total each time one is loaded, so only plain columns are touched.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from nbgrader.api import (
    Assignment,
    Comment,
    Grade,
    Gradebook,
    MissingEntry,
    Notebook,
    Student,
    SubmittedAssignment,
    SubmittedNotebook,
    new_uuid,
)
from sqlalchemy import bindparam, insert, select, update

from grader.course.settings import WRITTEN
from grader.errors import InputError
from grader.notebooks.triggers import REGRADING


@dataclass(frozen=True)
class TrustedCell:
    """A cell as the instructor generated it."""

    name: str
    cell_type: str
    source: str
    checksum: str
    locked: bool
    points: float | None
    solution: bool
    task: bool


@dataclass(frozen=True)
class CellScore:
    """What to store in the gradebook for one cell."""

    score: float | None  # None until a person, or a later run, gives one
    review: bool = False
    comment: str | None = None


class Recorder:
    """Reads and writes the gradebook's rows for one assignment."""

    def __init__(self, gradebook: Gradebook, assignment: str) -> None:
        self._db = gradebook.db
        try:
            notebook = gradebook.find_notebook(assignment, assignment)
        except MissingEntry:
            cause = f"The gradebook has no notebook `{assignment}` in `{assignment}`."
            raise InputError(cause, f"Run `nbgrader generate_assignment {assignment}`.") from None
        if len(notebook.assignment.notebooks) > 1:
            cause = f"`{assignment}` holds other notebooks besides the one that mldrills wrote."
            raise InputError(cause, "Give them an assignment of their own.")
        self.due: datetime | None = notebook.assignment.duedate
        self._assignment, self._notebook = notebook.assignment.id, notebook.id
        graded = {cell.name: cell for cell in (*notebook.grade_cells, *notebook.task_cells)}
        solutions = {cell.name: cell for cell in notebook.solution_cells}
        tasks = {cell.name: cell for cell in notebook.task_cells}
        self._graded = {name: cell.id for name, cell in graded.items()}
        self._commented = {name: cell.id for name, cell in (solutions | tasks).items()}
        self.cells = {
            c.name: TrustedCell(
                c.name,
                c.cell_type,
                c.source,
                c.checksum,
                c.locked,
                points=graded[c.name].max_score if c.name in graded else None,
                solution=c.name in solutions,
                task=c.name in tasks,
            )
            for c in notebook.source_cells
        }

    def students(self) -> list[str]:
        """The IDs of everyone in the gradebook."""
        return list(self._db.scalars(select(Student.id)))

    def has_student(self, student: str) -> bool:
        """Whether the student is in the gradebook."""
        return self._db.scalar(select(Student.id).where(Student.id == student)) is not None

    def extension(self, student: str) -> timedelta:
        """The extra time that the student was given, which is zero by default."""
        query = select(SubmittedAssignment.extension).filter_by(
            assignment_id=self._assignment, student_id=student
        )
        return self._db.scalar(query) or timedelta()

    def record(
        self,
        student: str,
        timestamp: datetime | None,
        scores: Mapping[str, CellScore],
        flagged: bool,
    ) -> str:
        """Store the scores, keeping any manual ones and comments. Return the ID for `finish`."""
        if not self.has_student(student):
            self._db.execute(insert(Student.__table__), {"id": student})
        submission = self._find_or_insert(
            SubmittedAssignment, assignment_id=self._assignment, student_id=student
        )
        if timestamp:
            self._set(SubmittedAssignment, submission, timestamp=timestamp)
        notebook = self._find_or_insert(
            SubmittedNotebook, assignment_id=submission, notebook_id=self._notebook
        )
        if flagged:
            self._set(SubmittedNotebook, notebook, flagged=True)

        by_hand = select(Grade.cell_id).filter_by(notebook_id=notebook)
        marked = set(self._db.scalars(by_hand.where(Grade.manual_score.is_not(None))))
        grades = {
            cell: {
                "auto_score": scores[name].score,
                "needs_manual_grade": scores[name].review or cell in marked,
            }
            for name, cell in self._graded.items()
        }
        comments = {
            cell: {"auto_comment": scores[n].comment} for n, cell in self._commented.items()
        }
        earlier = update(Grade.__table__).filter_by(notebook_id=notebook)
        self._db.execute(earlier.where(Grade.cell_id.in_(grades)), {"auto_score": REGRADING})
        self._upsert_cells(Grade, notebook, grades)
        self._upsert_cells(Comment, notebook, comments)
        return notebook

    def total(self, notebook: str) -> float:
        """The sum of a submitted notebook's scores, before any late penalty."""
        return float(sum(self._db.scalars(select(Grade.score).filter_by(notebook_id=notebook))))

    def finish(self, notebook: str, penalty: float | None) -> None:
        """Store the late penalty and commit."""
        self._set(SubmittedNotebook, notebook, late_submission_penalty=penalty)
        self._db.commit()

    def _find_or_insert(self, table: Any, **key: str) -> str:
        found: str | None = self._db.scalar(select(table.id).filter_by(**key))
        if found is None:
            found = new_uuid()
            self._db.execute(insert(table.__table__), {"id": found, **key})
        return found

    def _set(self, table: Any, row: str, **values: object) -> None:
        self._db.execute(_update_by_row(table), {"row": row, **values})

    def _upsert_cells(
        self, table: Any, notebook: str, rows: Mapping[str, Mapping[str, object]]
    ) -> None:
        query = select(table.cell_id, table.id).filter_by(notebook_id=notebook)
        known = dict(self._db.execute(query).all())
        if old := [{"row": known[cell], **row} for cell, row in rows.items() if cell in known]:
            self._db.execute(_update_by_row(table), old)
        added = (cell for cell in rows if cell not in known)
        if new := [{"notebook_id": notebook, "cell_id": cell, **rows[cell]} for cell in added]:
            self._db.execute(insert(table.__table__), new)


@cache
def _update_by_row(table: Any) -> Any:
    """A statement that sets any columns of the row whose ID is given as `row`."""
    return update(table.__table__).where(table.__table__.c.id == bindparam("row"))


def unscored(gradebook: Gradebook, assignment: str) -> list[str]:
    """The students with a test cell or a written answer that has no score yet."""
    tests = []
    notebooks = select(Notebook).join(Assignment).where(Assignment.name == assignment)
    for notebook in gradebook.db.scalars(notebooks):
        answers = {c.name for c in notebook.solution_cells if not c.name.startswith(WRITTEN)}
        tests += [c.id for c in notebook.grade_cells if c.max_score and c.name not in answers]
    query = (
        select(SubmittedAssignment.student_id)
        .join(SubmittedNotebook, SubmittedNotebook.assignment_id == SubmittedAssignment.id)
        .join(Grade, Grade.notebook_id == SubmittedNotebook.id)
        .where(Grade.cell_id.in_(tests), Grade.auto_score.is_(None), Grade.manual_score.is_(None))
    )
    return sorted(set(gradebook.db.scalars(query)))
