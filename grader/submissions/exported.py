"""A notebook that Jupyter, Colab, VS Code or jupytext exported as a script, as its cells again."""

import ast
import re
from collections.abc import Iterator

from grader.runner.statements import parsable_statements
from grader.submissions.ipynb import Cell
from grader.submissions.python_text import STRING, unix_lines

# Jupyter's marker, and that of VS Code and jupytext's percent format, start every cell.
_EVERY_CELL = r"# In\[[ \d*]*\]:|# ?%%(?: .*)?"
# jupytext's light format marks only the cells that have blank lines. Its Markdown has fences.
_MARKER = re.compile(rf"(?m)^({_EVERY_CELL}|# \+(?: \[?\w+[\]=].*)?|# -|```.*)[ \t]*$\n?")
_COLAB_MAGIC = re.compile(r"(?m)^# Commented out IPython magic.*\n(# %%\w.*\n(?:#.*\n?)*)")
_JUPYTER_MAGIC = re.compile(r"(?m)^get_ipython\(\)\.run_cell_magic(\(.*\))$")
_JUPYTER_TIME = re.compile(r"get_ipython\(\)\.run_line_magic(\('(?:time|run)', .*\))")
_TEXT_CELL = re.compile(r'(?ms)((?:^#[^\n]*\n?)+)|(?:\A|(?<=\n\n))"""(.*?)"""(?=\n\n|\n?\Z)')
_PARAGRAPH = re.compile(
    rf"""{STRING}|#[^\n]*|(?P<gap>\n\n)(?=[A-Za-z_@"])(?!(?:else|elif|except|finally)\b)""", re.S
)


def exported_cells(script: str) -> list[Cell]:
    """Split the script into cells. Comments and bare strings also come back as text cells."""
    script = unix_lines(script)
    marks_every_cell = re.search(rf"(?m)^(?:{_EVERY_CELL})$", script)
    script = _COLAB_MAGIC.sub(lambda found: f"# +\n{_uncomment(found[1])}\n# -\n", script)
    parts = ["", *_MARKER.split(script)]
    cells = []
    for marker, source in zip(parts[::2], parts[1::2], strict=True):
        source = re.sub(r"^# (?=%%\w)", "", source.strip("\n"))
        source = _JUPYTER_TIME.sub(lambda found: "%" + " ".join(_strings(found[1])), source)
        if (call := _JUPYTER_MAGIC.match(source)) and len(magic := _strings(call[1])) == 3:
            source = "%%{} {}\n{}".format(*magic)
        if re.search(r"\[(?:markdown|md|raw)\]", marker):
            cells.append(Cell(False, _uncomment(source)))
        elif marks_every_cell and not marker and not re.search(r"(?m)^[^#\n]", source):
            cells.append(Cell(False, source))  # the exporter's own heading
        elif marks_every_cell or source.startswith("%%"):
            cells.append(Cell(True, source))
        else:
            cells += [Cell(True, paragraph) for paragraph in _paragraphs(source)]
        cells += [Cell(False, text) for text in _text_cells(source)]
    return cells


def _text_cells(source: str) -> Iterator[str]:
    """What may have been a text cell. Jupyter exports one as comments, and Colab as a string."""
    for comments, string in _TEXT_CELL.findall(source):
        yield _uncomment(comments) or string.replace('\\"', '"')


def _uncomment(source: str) -> str:
    return re.sub(r"(?m)^# ?", "", source)


def _strings(arguments: str) -> list[str]:
    """The string constants in a call's brackets."""
    parts = (part for one in parsable_statements(arguments) for part in ast.walk(one))
    return [str(part.value) for part in parts if isinstance(part, ast.Constant)]


def _paragraphs(source: str) -> Iterator[str]:
    """Without markers, a statement after a blank line starts a cell, so an error stays local."""
    start = 0
    for token in _PARAGRAPH.finditer(source):
        if token["gap"]:
            yield source[start : token.start()]
            start = token.end()
    if source[start:].strip():
        yield source[start:]
