"""Reading a table that people filled in, whatever a spreadsheet program did on saving it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path

from grader.errors import InputError
from grader.records.submission import canonical_id
from grader.submissions.columns import letters_and_digits
from grader.submissions.tables import Rows, readings

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
ID_HEADERS = ("id", "studentid", "idnumber", "idno", "studentnumber", "학번", "student")
ROUNDED_ID = re.compile(r"(?i)\d([.,]\d+)?E\+\d+")  # as a spreadsheet shows a long one


def plain_id(cell: str) -> str:
    """An ID without what spreadsheets add: `="00123"`, `'00123`, `2026001.0`, `2,026,001`."""
    cell = re.sub(r"""^="(.*)"$|^'(\d+)$|^([\d,]+)[.,]00?$""", r"\1\2\3", cell)
    return re.sub("[, ]", "", cell) if re.fullmatch(r"\d{1,3}([, ]\d{3})+", cell) else cell


class SpreadsheetIds:
    """Finds the student whom a cell names, though `0012` was saved as `12` or `12.0`."""

    def __init__(self, students: Iterable[str]) -> None:
        self._exact = {canonical_id(student): student for student in students}
        self._as_numbers = defaultdict(list)
        for student in self._exact.values():
            self._as_numbers[_as_number(student)].append(student)

    def find(self, text: str) -> str | None:
        """The ID as the class has it, or None if it is nobody's or could be several students'."""
        alike = self._as_numbers.get(_as_number(text), [])
        return self._exact.get(canonical_id(text)) or (alike[0] if len(alike) == 1 else None)

    def require(self, text: str, where: str) -> str:
        """As `find`, but raise `InputError` in place of returning None."""
        if student := self.find(text):
            return student
        raise InputError(
            f"{where}: there is no student `{text}` in this class.",
            "Write the ID as the roster has it. Format the column as text, so that a spreadsheet "
            "does not shorten a long ID.",
        )


def _as_number(text: str) -> str:
    return re.sub(r"^0+(?=\d+$)", "", plain_id(canonical_id(text)))


def table_rows(
    path: Path, is_header: Callable[[list[str]], bool], wanted: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by the header's letters and digits, on every such sheet.

    `wanted` describes that header, for the error when there is none.
    """
    tables: dict[str, tuple[int, Rows]] = {}
    for sheet, rows in readings(path):
        headers = (n for n, row in enumerate(rows) if is_header(list(map(letters_and_digits, row))))
        if (start := next(headers, None)) is not None:
            tables.setdefault(sheet, (start, rows))
    if not tables:
        raise InputError(f"{path} has no row with the headers {wanted}.", "Add that row.")
    for start, rows in tables.values():
        keys = list(map(letters_and_digits, rows[start]))
        if twice := [key for key in keys if key and keys.count(key) > 1]:
            raise InputError(f"{path} has two columns `{twice[0]}`.", "Rename or remove one.")
        for number, row in enumerate(rows[start + 1 :], start + 2):
            if any(map(str.strip, row[len(keys) :])):
                fix = 'Put "quotes" around whatever holds a comma.'
                raise InputError(f"{path}, row {number} has more cells than the header.", fix)
            if any(map(str.strip, row)) and row != rows[start]:  # pasted files repeat the header
                cells = map(str.strip, row[: len(keys)])
                yield number, dict(zip_longest(keys, cells, fillvalue=""))


def cell(row: Mapping[str, str], headers: Iterable[str]) -> str:
    """The cell under the first of these headers that the table has, or "" with none."""
    return next((row[header] for header in headers if header in row), "")
