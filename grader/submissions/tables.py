"""A spreadsheet or a delimited text file as rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from grader.errors import InputError
from grader.submissions.columns import letters_and_digits

Rows = list[list[str]]
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
# How a row starts that sums up the table, and so is no student's.
TOTALS_ROW = re.compile(r"(grand )?total\b.*|합\s*계.*|총\s*(계|원|인원|\d).*", re.IGNORECASE)
MAX_BYTES = 20 * 2**20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # by content: Blackboard's ".xls" is text
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252")
_SAVE_AGAIN = "Save it again as CSV or xlsx."


def readings(path: Path) -> Iterator[tuple[str, Rows]]:
    """Each sheet of a workbook by name, or a text file split by each usual separator.

    Only the caller knows the headers that tell the right reading from the rest.
    """
    if path.stat().st_size > MAX_BYTES:
        raise InputError(
            f"{path} is larger than {MAX_BYTES >> 20} MB, the limit for a table.",
            "Check that this is the right file, or keep only the columns that are needed.",
        )
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        yield from _sheets(path, data)
        return
    text = _decode(data)
    if text is None:
        raise InputError(f"{path} is neither text nor a spreadsheet.", _SAVE_AGAIN)
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        with suppress(csv.Error):
            yield "", list(reader)


def table_rows(
    path: Path, is_header: Callable[[list[str]], bool], wanted: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the number and the cells of each row below a header, on every sheet that has one.

    Headers are reduced to letters and digits, for `is_header` and as the cells' keys. `wanted`
    describes the header, for the error when there is none.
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


def _decode(data: bytes) -> str | None:
    # Unlike `files.to_text`, this weighs the letters: cp1252's `Ángel` is valid cp949 too.
    from chardet import detect

    # Long runs of ASCII tell it nothing, and would outweigh a class's one Korean name.
    sample = re.sub(rb"(?<=[\t-~]{4})[\t-~]+(?=[\t-~]{4})", b"", data)
    found = detect(
        sample, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    return data.decode(found["encoding"], "replace") if found["encoding"] else None


def _sheets(path: Path, data: bytes) -> list[tuple[str, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a spreadsheet: {error}.", _SAVE_AGAIN) from None
    return [(name, [list(map(_text, row)) for row in rows]) for name, rows in sheets.items()]


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
