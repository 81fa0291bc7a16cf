"""A spreadsheet of answers that were copied from paper, as if each row were an answers.txt."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import InputError, first_few
from grader.problems.answer_file import AnswerFile, read_answers
from grader.records.submission import canonical_id
from grader.submissions.columns import ID_HEADERS, NAME_HEADERS
from grader.submissions.download import Download
from grader.submissions.entries import Entry
from grader.submissions.layouts.bundle import Bundle
from grader.submissions.spreadsheet_ids import ROUNDED_ID, SpreadsheetIds, plain_id
from grader.submissions.tables import TOTALS_ROW, cell, table_rows

_LABEL = re.compile(r"(?:q|question|problem|문제|문항)?(\d{1,3})번?([a-z]?)")
_SHEET = re.compile(r"(\S+ [0-9a-f]{12}) (.+)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet makes of answers such as `1/2` and `-a`, and an accounting format of `-1.25`.
# These cannot be undone: whether a date was 1/2 or 2/1 depends on the program's settings.
_CONVERTED = re.compile(
    rf"(?i)\d{{1,4}}([-./])\d\d?\1\d{{2,4}}(?: [\d:]+)?|\d\d?[-. ]+{_MONTH}\.?(?:[- ]\d+)?"
    rf"|{_MONTH}[- ]\d+|\d+월 ?\d+일|#(?:[A-Z/0]+[?!]|N/A|#+)|Err:\d+|\(\d+\.\d+\)"
)


def sheet_code(assignment: str, salt: str, student: str) -> str:
    """The `sheet` cell, which names a row's release and student and is never read as a number."""
    return f"{assignment} {salt} {student}"


def read_transcript(
    path: Path,
    labels: Sequence[str],
    written: Collection[str],
    roster: Collection[str],
    respell: Callable[[Mapping[str, AnswerFile]], Mapping[str, str]],
) -> Download:
    """Read a table with a column of IDs, and a column for each of `labels`.

    A row with no answer is a student who handed nothing in. `roster` has the class's IDs, if known.
    `respell` finds from the answers which IDs have lost their leading zeros.
    """

    def is_header(keys: list[str]) -> bool:
        return bool(set(keys) & set(ID_HEADERS)) and any(map(_LABEL.fullmatch, keys))

    ids = SpreadsheetIds(roster)
    students: dict[str, tuple[str, str]] = {}  # each one's ID and name
    texts: dict[str, str] = {}
    converted: list[str] = []
    for number, row in table_rows(path, is_header, "id and the labels of the answers"):
        typed_id = cell(row, ID_HEADERS)
        if TOTALS_ROW.fullmatch(typed_id) and not ids.find(typed_id):
            continue
        answers = _answers(path, row, labels, written)
        where, sheet = f"{path}, row {number}", _SHEET.fullmatch(row.get("sheet", ""))
        student = _student(where, typed_id, sheet[2] if sheet else "", ids)
        if not student and answers:
            raise InputError(f"{where} has answers, but no ID.", "Add it, or remove the row.")
        converted += (
            f"{label} of {student} ({text})"
            for label, text in answers.items()
            if _CONVERTED.fullmatch(text)
        )
        if not (answers or re.search(r"\w", student)):
            continue
        name = cell(row, NAME_HEADERS)
        student, _name = students.setdefault(canonical_id(student), (student, name))
        if answers and student in texts:
            raise InputError(f"{where} is a second row of answers for {student}.", "Keep one.")
        if answers:
            lines = [f"{label} = {text}" for label, text in answers.items()]
            texts[student] = "\n".join(
                lines + ([f"# mldrills release {sheet[1]}"] if sheet else [])
            )
    if converted:
        raise InputError(
            f"{path}: the spreadsheet program turned these answers into dates, errors or amounts "
            f"in brackets: {first_few(converted, 20)}.",
            "Format the columns as text, and type those again. In answers.xlsx they already are.",
        )
    if not texts:
        raise InputError(f"{path} holds no answers.", "Name the file that you filled in and saved.")
    spelt = respell({one: read_answers(texts.get(one, "")) for one, _name in students.values()})
    bundles = []
    for student, name in students.values():
        of_sheet = spelt.get(student, student)
        key = student if ids.find(student) else of_sheet  # a roster may have lost the zeros too
        bundles.append(Bundle(key, key, name, official=True))
        if student in texts:
            data = f"student = {of_sheet}\n{texts[student]}".encode(errors="replace")
            entry = Entry.holding(f"{key}/answers.txt", data)
            bundles[-1].entries.append(replace(entry, name="answers.txt"))
    return Download("plain", bundles, [], (path.stem,), is_transcript=True)


def _answers(
    path: Path, row: Mapping[str, str], labels: Sequence[str], written: Collection[str]
) -> dict[str, str]:
    """The row's answers by label. A column that is missing or unknown would cost marks quietly."""
    given = {
        "".join(found.groups()) if (found := _LABEL.fullmatch(key)) else key: text
        for key, text in row.items()
        if _LABEL.fullmatch(key) or key in written
    }
    unknown = [label for label in given if label not in (*labels, *written)]
    if faults := unknown or [label for label in labels if label not in given]:
        cause = "has a column for no question" if unknown else "has no column for"
        fix = f"This assignment's labels are: {', '.join(labels)}."
        raise InputError(f"{path} {cause}: {', '.join(faults)}.", fix)
    # People type ' or = before an answer to keep a spreadsheet from changing it.
    texts = {
        k: " ".join(re.sub(r"^='?\"(.*)\"$|^['=]", r"\1", text).split())
        for k, text in given.items()
    }
    return {label: text for label, text in texts.items() if text}


def _student(where: str, typed: str, of_sheet: str, roster: SpreadsheetIds) -> str:
    """The ID that picks the row's numbers, with any leading zeros that the file lost."""
    rounded = ROUNDED_ID.fullmatch(typed)
    # A row that was copied for another student keeps the first one's sheet.
    if not typed or (of_sheet and (rounded or SpreadsheetIds([of_sheet]).find(typed))):
        return of_sheet
    return roster.require(typed, where) if rounded else roster.find(typed) or plain_id(typed)
