"""A notebook's code as plain Python, and its typed answers, without running any of it."""

import ast
import json
import posixpath
import re
import textwrap
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.errors import InputError
from grader.files import to_text
from grader.i18n import _
from grader.problems.answer_file import read_answers
from grader.submissions.carried_kit import without_kit
from grader.submissions.exercises import defined, worked

MAX_CODE_MB = 4
_LONGEST_TEXT_CELL = 100_000  # characters; a longer one holds a pasted picture

# `|(?!)` never matches. Without it, a possessive group loses its place before Python 3.11.5.
STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!"")|(?!))*+(?:"""|\\?\Z)'
    r"|'''(?:[^'\\]++|\\.|'(?!'')|(?!))*+(?:'''|\\?\Z)"
    r'|"(?:[^"\\\n]++|\\.|(?!))*+"?'
    r"|'(?:[^'\\\n]++|\\.|(?!))*+'?"
)
_TOKEN = re.compile(rf"{STRING}|#[^\n]*|\\\n|[(\[{{}}\])\n]", re.S)
_MAGIC = re.compile(
    r"(?P<indent>[ \t]*+)(?P<target>\w[\w.,\[\] ]*+=[ \t]*+)?"
    r"(?:%time[ \t]+(?P<timed>)|(?:[%!?]|[\w.]++\?\??[ \t]*$)(?:\\\n|[^\n]|(?!))*+)",
    re.M,
)
_RUN = re.compile(r"%run[ \t]++(?:-i[ \t]++)?(?:\./)?([^\W\d]\w*+)(?:\.py)?")
_CELL_MAGIC = re.compile(r"(\s*+)%%(\w+)([^\n]*)")
_RUN_THEIR_BODY = {"time", "capture", "prun"}
_WRITES = re.compile(
    r"""\s*(?P<before>(?:-a|--append)\s+)?["']?(?P<path>[^"']+?)["']?"""
    r"(?P<after>\s(?:-a|--append))?"
)
_CODE_START = re.compile(
    r"(?:def|class)[ \t]+(?P<name>\w+)[ \t]*[(:]|import \w|from [\w.]+ import |@\w"
    r"|(?P<shared>[A-Za-z_]\w* *=(?!=)|# mldrills )"
)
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
    written: Mapping[str, str]  # the text of each file that a `%%writefile` makes, by path


def read_notebook(data: bytes, exercises: Collection[str] = ()) -> NotebookWork:
    """Extract the code and answers. Metadata is ignored, because the student can edit it."""
    fix = _("Save it again from Jupyter, and hand in that file.")
    if not data.strip():
        raise InputError(_("The notebook is an empty file."), fix)
    try:
        cells = [
            (cell.get("cell_type") == "code", unix_lines(cell_text(cell)))
            for cell in json.loads(to_text(data) or "", strict=False)["cells"]
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        cause = _("The notebook is cut short or damaged, or is not a Jupyter notebook.")
        raise InputError(cause, fix) from None
    if sum(len(source) for is_code, source in cells if is_code) > MAX_CODE_MB * 2**20:
        cause = _("The notebook holds more than {size} MB of code.", size=MAX_CODE_MB)
        raise InputError(cause, _("Take out any data that was pasted into it."))
    return read_cells(cells, exercises)


def cell_text(cell: Mapping[str, Any]) -> str:
    """A cell's source, which a notebook stores as one string or as a list of lines."""
    source = cell.get("source") or ""
    return without_kit(source if isinstance(source, str) else "".join(source))


def read_cells(cells: Sequence[tuple[bool, str]], exercises: Collection[str]) -> NotebookWork:
    """Read cells, each given as whether it is code and its source.

    A markdown or raw cell counts where it holds an exercise or answers that no code cell does.
    """
    written: dict[str, str] = {}
    lines = [_statements(_cell_body(source, written)) for is_code, source in cells if is_code]
    code = list(map("".join, lines))
    settings = {"STUDENT_ID": ""} | _settings(line for cell in lines for line in cell)
    done = None
    for index, (is_code, source) in reversed(list(enumerate(cells))):  # the last one counts
        if is_code or len(source) > _LONGEST_TEXT_CELL:
            continue
        if "STUDENT_ID" in source or "ANSWERS" in source:
            for name, value in _settings(_statements(split_code(source)[0])).items():
                if _is_blank(name, settings.get(name, "")):
                    settings[name] = value
        if defined(source, exercises):
            done = worked([*code, *written.values()], exercises) if done is None else done
            found = split_code(source, without=done)[0]
            if new := worked([found], exercises):
                place = sum(is_code for is_code, _source in cells[:index])
                # It stays in its place unless a stub further down would replace it.
                is_replaced = any(defined(later, new) for later in code[place:])
                code.insert(len(code) if is_replaced else place, found)
                done |= new
    student = " ".join(settings.pop("STUDENT_ID").split())
    heading = f"student = {student}\n" if student else ""
    return NotebookWork(tuple(code), heading + "\n".join(settings.values()), written)


def split_code(text: str, without: Collection[str] = ()) -> tuple[str, str]:
    """The Python in a text that also holds prose, and the rest. Both keep their line numbers.

    The functions and classes named in `without` are left out.
    """
    text = textwrap.dedent(re.sub(r"(?m)^[ \t]*(?:```|~~~).*", "", unix_lines(text)))
    code, rest, start = [], [], 0
    while start < len(text):
        opening = _CODE_START.match(text, start)
        end = _line_end(text, start) if opening else text.find("\n", start) + 1 or len(text)
        if opening and opening["name"]:
            while end < len(text) and text[end] in " \t\n#":
                end = _line_end(text, end)
        block = text[start:end]
        gap = "\n" * block.count("\n")
        code.append(block if opening and opening["name"] not in without else gap)
        # `student = 7` and a release's stamp belong to both.
        rest.append(gap if opening and not opening["shared"] else block)
        start = end
    return "".join(code), "".join(rest)


def unix_lines(text: str) -> str:
    """The text with every line ending as a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def _cell_body(source: str, written: dict[str, str]) -> str:
    """The cell as IPython would run it, line magics aside. A file it writes goes in `written`."""
    for _nesting in range(3):
        if not (magic := _CELL_MAGIC.match(source)):
            break
        blank, name, arguments = magic.groups()
        body = source[magic.end() :]
        if name in ("writefile", "file") and (file := _WRITES.fullmatch(arguments.strip()[:300])):
            path = posixpath.normpath(file["path"].strip().replace("\\", "/"))
            earlier = written.get(path, "") if file["before"] or file["after"] else ""
            written[path] = earlier + body[1:].removesuffix("\n") + "\n"
        if name not in _RUN_THEIR_BODY:
            return ""
        source = blank + body
    if source.lstrip().startswith(">>>"):
        source = re.sub(r"(?m)^[ \t]*+(?:>>>|\.\.\.) ?", "", source)
    return textwrap.dedent(source) if source.lstrip("\n")[:1] in (" ", "\t") else source


def _statements(source: str) -> list[str]:
    """The logical lines, with magics made harmless. A `%` inside brackets or quotes is Python's."""
    lines, start = [], 0
    while start < len(source):
        prefix = ""
        if magic := _MAGIC.match(source, start):
            prefix, start = magic["indent"] + (magic["target"] or ""), magic.end()
            if magic["timed"] is None:
                script = _RUN.fullmatch(magic[0].strip())
                prefix += f"from {script[1]} import *" if script else "None"
                prefix += "\n" * magic[0].count("\n")
        end = _line_end(source, start)
        lines.append(prefix + source[start:end])
        start = end
    return lines


def _line_end(source: str, start: int) -> int:
    """Where the logical line that begins at `start` ends."""
    depth = 0
    for token in _TOKEN.finditer(source, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(source)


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
