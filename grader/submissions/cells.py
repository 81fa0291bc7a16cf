"""Reading headers and student IDs after a spreadsheet program has had its way with them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from grader.errors import InputError
from grader.records.submission import canonical_id


def header_key(header: str) -> str:
    """A header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", canonical_id(header))


class SpreadsheetIds:
    """Finds the student whom a cell names, though `0012` was saved as `12` or `12.0`."""

    def __init__(self, students: Iterable[str]) -> None:
        self._exact = {canonical_id(student): student for student in students}
        self._as_numbers = defaultdict(list)
        for student in self._exact.values():
            self._as_numbers[_as_number(student)].append(student)

    def find(self, cell: str) -> str | None:
        """The ID as the class has it, or None if it is nobody's or could be several students'."""
        alike = self._as_numbers.get(_as_number(cell), [])
        return self._exact.get(canonical_id(cell)) or (alike[0] if len(alike) == 1 else None)

    def require(self, cell: str, where: str) -> str:
        """As `find`, but raise `InputError` in place of returning None."""
        if student := self.find(cell):
            return student
        raise InputError(
            f"{where}: there is no student `{cell}` in this class.",
            "Write the ID as the roster has it. Format the column as text, so that a spreadsheet "
            "does not shorten a long ID.",
        )


def _as_number(cell: str) -> str:
    text = canonical_id(cell).removeprefix("'")
    number = re.fullmatch(r"0*(\d+|\d{1,3}(?:,\d{3})+)(?:[.,]0{1,2})?", text)
    return number[1].replace(",", "") if number else text
