"""Student IDs as a spreadsheet program saves them: without leading zeros, or as numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable

from grader.errors import InputError
from grader.records.submission import canonical_id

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
