"""A notebook's code as plain Python, and its typed answers, without running any of it."""

import ast
import re
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError
from grader.i18n import _
from grader.problems.answer_file import read_answers
from grader.submissions.exercises import defined, worked
from grader.submissions.ipynb import Cell, parse_ipynb
from grader.submissions.magics import logical_lines, without_cell_magics
from grader.submissions.python_text import STRING, split_code

MAX_CODE_MB = 4
_LONGEST_TEXT_CELL = 100_000  # characters; a longer one holds a pasted picture
_SETTING = re.compile(
    rf"[ \t]*(STUDENT_ID|ANSWERS\w*+)[ \t]*(?::[ \t]*str[ \t]*)?(\+?)=[\s(]*+"
    rf"([rRfF]?(?:{STRING})|[\w-]+)",
    re.S,
)


@dataclass(frozen=True)
class NotebookWork:
    """The code and typed answers in a student's notebook."""

    cells: tuple[str, ...]  # every code cell, with its lines numbered as the student sees them
    answers: str  # in the form of answers.txt
    saved: Mapping[str, str]  # the text of each file that a `%%writefile` makes, by path
    ipynb: Sequence[Cell] = ()  # all the cells of an .ipynb file; none for an exported script


def read_notebook(data: bytes, exercises: Collection[str] = ()) -> NotebookWork:
    """Read an .ipynb file, or raise `InputError` with a message for the student."""
    cells = parse_ipynb(data)
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_MB * 2**20:
        cause = _("The notebook holds more than {size} MB of code.", size=MAX_CODE_MB)
        raise InputError(cause, _("Take out any data that was pasted into it."))
    return replace(read_cells(cells, exercises), ipynb=cells)


def read_cells(cells: Sequence[Cell], exercises: Collection[str]) -> NotebookWork:
    """Extract the code and answers.

    A markdown or raw cell counts where it holds an exercise or answers that no code cell does.
    """
    saved: dict[str, str] = {}
    lines = [logical_lines(without_cell_magics(one.source, saved)) for one in cells if one.is_code]
    code = list(map("".join, lines))
    settings = {"STUDENT_ID": ""} | _settings(line for cell in lines for line in cell)
    done = None  # the exercises that are written out; slow to find, and seldom needed
    for index, cell in reversed(list(enumerate(cells))):  # the last one counts
        if cell.is_code or len(cell.source) > _LONGEST_TEXT_CELL:
            continue
        if "STUDENT_ID" in cell.source or "ANSWERS" in cell.source:
            for name, value in _settings(logical_lines(split_code(cell.source)[0])).items():
                if _is_blank(name, settings.get(name, "")):
                    settings[name] = value
        if defined(cell.source, exercises):
            if done is None:
                done = worked([*code, *saved.values()], exercises)
            found = split_code(cell.source, without=done)[0]
            if new := worked([found], exercises):
                place = sum(earlier.is_code for earlier in cells[:index])
                # It stays in its place unless a stub further down would replace it.
                is_replaced = any(defined(later, new) for later in code[place:])
                code.insert(len(code) if is_replaced else place, found)
                done |= new
    student = " ".join(settings.pop("STUDENT_ID").split())
    heading = f"student = {student}\n" if student else ""
    return NotebookWork(tuple(code), heading + "\n".join(settings.values()), saved)


def _settings(statements: Iterable[str]) -> dict[str, str]:
    """The values that the statements give to STUDENT_ID and to each ANSWERS string."""
    settings: dict[str, str] = {}
    for statement in statements:
        if found := _SETTING.match(statement):
            name, adds, literal = found.groups()
            settings[name] = (settings.get(name, "") if adds else "") + _value(literal)
    return settings


def _is_blank(name: str, value: str) -> bool:
    if name == "STUDENT_ID":
        return not value.strip()
    return not read_answers(value).labels


def _value(literal: str) -> str:
    """A string's text. An ID typed without quotes stands as typed, leading zeros and all."""
    if not re.match(r"[rRfF]?[\"']", literal):
        return "" if literal == "None" else literal
    try:
        with warnings.catch_warnings(action="ignore"):
            text: str = ast.literal_eval(literal.lstrip("fF"))
    except (SyntaxError, ValueError):  # the closing quotes were deleted, say
        text = literal.lstrip("rRfF").strip("\"'").removeprefix("\\\n")
    return text.encode(errors="replace").decode()
