"""A notebook's code as plain Python, and its typed answers, without running any of it."""

import ast
import json
import re
import textwrap
import warnings
from dataclasses import dataclass

from grader.errors import InputError
from grader.i18n import _

MAX_CODE_MB = 4

# `|(?!)` never matches. Without it, a possessive group loses its place before Python 3.11.5.
_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!"")|(?!))*+(?:"""|\\?\Z)'
    r"|'''(?:[^'\\]++|\\.|'(?!'')|(?!))*+(?:'''|\\?\Z)"
    r'|"(?:[^"\\\n]++|\\.|(?!))*+"?'
    r"|'(?:[^'\\\n]++|\\.|(?!))*+'?"
)
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|\\\n|[(\[{{}}\])\n]", re.S)
_MAGIC = re.compile(
    r"(?P<indent>[ \t]*+)(?P<target>\w[\w.,\[\] ]*+=[ \t]*+)?"
    r"(?:%time[ \t]+(?P<timed>)|(?:[%!?]|[\w.]++\?\??[ \t]*$)(?:\\\n|[^\n]|(?!))*+)",
    re.M,
)
_RUN = re.compile(r"%run[ \t]++(?:-i[ \t]++)?(?:\./)?([^\W\d]\w*+)(?:\.py)?")
_CELL_MAGIC = re.compile(r"(\s*+)%%(\w+)([^\n]*)")
_RUN_THEIR_BODY = {"time", "capture", "prun"}
_SETTING = re.compile(
    rf"[ \t]*(STUDENT_ID|ANSWERS\w*+)[ \t]*(?::[ \t]*str[ \t]*)?(\+?)=[\s(]*+"
    rf"([rRfF]?(?:{_STRING})|[\w-]+)",
    re.S,
)


@dataclass(frozen=True)
class NotebookWork:
    """The code and typed answers in a student's notebook."""

    cells: tuple[str, ...]  # every code cell, with its lines numbered as the student sees them
    answers: str  # in the form of answers.txt


def read_notebook(data: bytes) -> NotebookWork:
    """Extract the code and answers. Metadata is ignored, because the student can edit it."""
    fix = _("Save it again from Jupyter, and hand in that file.")
    if not data.strip():
        raise InputError(_("The notebook is an empty file."), fix)
    try:
        sources = [
            "".join(cell.get("source") or "").replace("\r\n", "\n").replace("\r", "\n")
            for cell in json.loads(data, strict=False)["cells"]
            if cell.get("cell_type") == "code"
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        cause = _("The notebook is cut short or damaged, or is not a Jupyter notebook.")
        raise InputError(cause, fix) from None
    if sum(map(len, sources)) > MAX_CODE_MB * 2**20:
        cause = _("The notebook holds more than {size} MB of code.", size=MAX_CODE_MB)
        raise InputError(cause, _("Take out any data that was pasted into it."))

    cells = [_statements(_cell_body(source)) for source in sources]
    settings = {"STUDENT_ID": ""}
    for statement in (statement for cell in cells for statement in cell):
        if found := _SETTING.match(statement):
            name, adds, literal = found.groups()
            settings[name] = (settings.get(name, "") if adds else "") + _value(literal)
    student = " ".join(settings.pop("STUDENT_ID").split())
    heading = f"student = {student}\n" if student else ""
    return NotebookWork(tuple(map("".join, cells)), heading + "\n".join(settings.values()))


def _cell_body(source: str) -> str:
    """The cell as IPython would run it, line magics aside."""
    for _nesting in range(3):
        if not (magic := _CELL_MAGIC.match(source)):
            break
        blank, name, arguments = magic.groups()
        body = source[magic.end() :]
        if name == "writefile" and (file := re.fullmatch(r"\s*(\w+)\.py\s*", arguments)):
            return f"__writefile__({file[1]!r}, {body!r})"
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
        depth, end = 0, len(source)
        for token in _TOKEN.finditer(source, start):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "\n" and depth <= 0:
                end = token.end()
                break
        lines.append(prefix + source[start:end])
        start = end
    return lines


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
