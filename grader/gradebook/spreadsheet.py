"""Writes grades.csv and other CSV files."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from grader.gradebook.results import STATUSES, Results, StudentResult, points

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_HARMLESS = re.compile(r"-|[+-]?[\d.,]+")


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    """Return the rows as CSV, escaping any cell that a spreadsheet would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def grades_csv(results: Results) -> str:
    """Return grades.csv. It starts with a byte-order mark, or Excel would garble Hangul."""
    totals = ["id", "name", "status", "score", "max_score", "percent", "penalty", "note"]
    items = [item.key for item in results.items]
    return "\ufeff" + to_csv([totals + items, *map(_row, results.students)])


def _row(student: StudentResult) -> list[str]:
    grade, most = student.grade, student.max_score
    notes = [*student.remarks, *dict.fromkeys(flag.kind for flag in student.flags)]
    return [
        student.id,
        student.name,
        STATUSES[student.status],
        points(grade),
        points(most),
        points(100 * grade / most if grade is not None and most else None),
        points(student.penalty or None),
        "; ".join(notes),
        *(points(item.score if student.has_marks else None) for item in student.items),
    ]
