"""Turns a notebook's cell, with its IPython magics and shell commands, into plain Python."""

import posixpath
import re
import textwrap

from grader.submissions.python_text import line_end

_LINE_MAGIC = re.compile(
    r"(?P<indent>[ \t]*+)(?P<target>\w[\w.,\[\] ]*+=[ \t]*+)?"
    r"(?:%time[ \t]+(?P<timed>)|(?:[%!?]|[\w.]++\?\??[ \t]*$)(?:\\\n|[^\n]|(?!))*+)",
    re.M,
)
_RUN = re.compile(r"%run[ \t]++(?:-i[ \t]++)?(?:\./)?([^\W\d]\w*+)(?:\.py)?")
_CELL_MAGIC = re.compile(r"(\s*+)%%(\w+)([^\n]*)")
_RUN_THEIR_BODY = {"time", "capture", "prun"}
_WRITEFILE_ARGUMENTS = re.compile(
    r"""\s*(?P<before>(?:-a|--append)\s+)?["']?(?P<path>[^"']+?)["']?"""
    r"(?P<after>\s(?:-a|--append))?"
)


def without_cell_magics(source: str, saved: dict[str, str]) -> str:
    """The code that IPython would run for the cell, which may still hold line magics.

    The text of a `%%writefile` cell is added to `saved`, under its path.
    """
    for _nesting in range(3):
        if not (magic := _CELL_MAGIC.match(source)):
            break
        blank, name, arguments = magic.groups()
        body = source[magic.end() :]
        file = _WRITEFILE_ARGUMENTS.fullmatch(arguments.strip()[:300])
        if file and name in ("writefile", "file"):
            path = posixpath.normpath(file["path"].strip().replace("\\", "/"))
            earlier = saved.get(path, "") if file["before"] or file["after"] else ""
            saved[path] = earlier + body[1:].removesuffix("\n") + "\n"
        if name not in _RUN_THEIR_BODY:
            return ""
        source = blank + body
    if source.lstrip().startswith(">>>"):
        source = re.sub(r"(?m)^[ \t]*+(?:>>>|\.\.\.) ?", "", source)
    return textwrap.dedent(source) if source.lstrip("\n")[:1] in (" ", "\t") else source


def logical_lines(source: str) -> list[str]:
    """Split code into logical lines, and replace each line magic by `None` or by an import.

    A `%` inside brackets or quotes is Python's own, and is left alone.
    """
    lines, start = [], 0
    while start < len(source):
        prefix = ""
        if magic := _LINE_MAGIC.match(source, start):
            prefix, start = magic["indent"] + (magic["target"] or ""), magic.end()
            if magic["timed"] is None:
                prefix += _as_python(magic[0].strip()) + "\n" * magic[0].count("\n")
        end = line_end(source, start)
        lines.append(prefix + source[start:end])
        start = end
    return lines


def _as_python(magic: str) -> str:
    """The imports that define the same names as a line magic. Most define none."""
    if script := _RUN.fullmatch(magic):
        return f"from {script[1]} import *"
    if magic.split()[0] != "%pylab":
        return "None"
    modules = "import numpy, numpy as np, matplotlib.pyplot as plt"
    everything = "; from pylab import *; from numpy import *"
    return modules if "--no-import-all" in magic else modules + everything
