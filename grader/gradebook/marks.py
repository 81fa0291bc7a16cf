"""Reads the marks*.csv files, in which people give marks for written answers."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.gradebook.results import ROUNDING, points
from grader.records.submission import canonical_id
from grader.submissions.columns import ID_HEADERS
from grader.submissions.spreadsheet_ids import SpreadsheetIds
from grader.submissions.tables import SUFFIXES, cell, table_rows

FILE = "marks.csv"
COLUMNS = ("id", "name", "item", "score", "max_score", "comment", "answer", "work")
_HEADERS = {
    "id": ID_HEADERS,
    "item": ("item", "question", "문항"),
    "score": ("score", "mark", "points", "점수"),
    "comment": ("comment", "comments", "feedback", "의견"),
    "work": ("work",),
}
_NUMBER = r"(\d+(?:[.,]\d*)?|[.,]\d+)"
_SCORE = re.compile(rf"\+?{_NUMBER}(?:\s*/\s*{_NUMBER})?\s*(?:점|points?|pts?)?", re.IGNORECASE)


@dataclass(frozen=True)
class HandMark:
    """What one marker says of one written answer."""

    student: str
    item: str
    score: float | None  # None in a row that is not filled in yet
    comment: str
    work: str  # the digest of the answer that the row was made for; empty in a marker's own row
    source: str  # the file's name


def marks_files(folder: Path) -> list[Path]:
    """Every spreadsheet in the folder whose name starts with `marks`."""
    named = (path for path in folder.glob("*") if path.name.lower().startswith("marks"))
    return sorted(path for path in named if path.suffix.lower() in SUFFIXES and path.is_file())


def read_marks(
    folder: Path, students: Collection[str], worth: Mapping[str, float]
) -> list[HandMark]:
    """Read all the markers' files. `worth` gives the points of each written item.

    Raises `InputError` for a filled-in row that cannot be applied as written.
    """
    ids, marks = SpreadsheetIds(students), []
    for path in marks_files(folder):
        for number, cells in table_rows(path, _is_header, "id, item and score"):
            where = f"{path}, row {number}"
            row = {name: cell(cells, keys) for name, keys in _HEADERS.items()}
            item = canonical_id(row["item"]).rstrip(".")
            student = ids.find(row["id"])
            is_blank = not (row["score"] or row["comment"])
            if not (item or student) or (is_blank and not (student and item in worth)):
                continue  # a total, a note, or an empty row that is of no use now
            if item not in worth:
                raise InputError(
                    f"{where}: `{row['item']}` is not a written item of this assignment.",
                    f"Those are: {', '.join(worth) or 'none'}. Set any other in an [[override]].",
                )
            score = _score(where, row["score"], worth[item]) if row["score"] else None
            student = ids.require(row["id"], where)
            marks.append(HandMark(student, item, score, row["comment"], row["work"], path.name))
    return marks


def _is_header(keys: list[str]) -> bool:
    return all(set(keys) & set(_HEADERS[name]) for name in ("id", "item", "score"))


def _score(where: str, text: str, most: float) -> float:
    """Read a score such as `7.5`, `7,5` or `7.5/10`."""
    found = _SCORE.fullmatch(unicodedata.normalize("NFKC", text))
    if found:
        score, out_of = (float(number.replace(",", ".")) for number in found.groups(str(most)))
        if score <= most + ROUNDING and abs(out_of - most) <= ROUNDING:
            return score
    raise InputError(
        f"{where}: the score `{text}` is not a number from 0 to {points(most)}.",
        "Write the points alone, as in 2.5. A spreadsheet turns 3/5 into a date.",
    )
