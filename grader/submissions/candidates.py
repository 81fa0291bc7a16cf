"""Which of a student's files could be their work on a topic, or their typed answers."""

import ast
import re
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from grader.errors import InputError
from grader.files import to_text
from grader.i18n import _
from grader.problems.answer_file import AnswerFile, read_answers
from grader.submissions.entries import Entry, Unopenable
from grader.submissions.notebook import read_notebook

ANSWERS = "answers"  # the name of the typed answers, used wherever a topic's name can be
MAX_TEXT = 2 * 2**20
MAX_NOTEBOOK = 50 * 2**20

# What browsers, file managers and Canvas add to a name that is already taken.
_COPY = re.compile(r"(?:\s*\(\d+\)|[ -]\d+|\s*-?\s+(?:copy|복사본|사본)|-copy\d+)$")
_SUFFIX = re.compile(r"(?:\.(?:py|txt|ipynb))+$")
_ANSWER_NAMES = {"answers", "answer", "답안", "답안지"}


@dataclass(frozen=True)
class ExpectedWork:
    """What the assignment asks for."""

    assignment: str | None
    functions: Mapping[str, tuple[str, ...]]  # by topic
    answers: bool
    other_topics: Collection[str] = ()

    @property
    def targets(self) -> list[str]:
        """The things to hand in: each topic, and the typed answers if there are any."""
        return [*self.functions, ANSWERS] if self.answers else list(self.functions)


@dataclass(eq=False)
class File:
    """A student's file, with the code and answers that were read from it."""

    entry: Entry
    kind: Literal["python", "notebook", "text", "other"]
    stem: str  # in lower case, without the marks of a copy
    cells: tuple[str, ...] = ()  # a Python file is one cell
    answers: str = ""
    error: str = ""  # why it cannot be read

    @cached_property
    def typed(self) -> AnswerFile:
        """The file's answers, parsed."""
        return read_answers(self.answers)

    def content(self, target: str) -> object:
        """A value that is equal for two files that would earn the same marks for `target`."""
        if self.error:
            return self.entry.path
        if target == ANSWERS:
            return self.typed
        return [cell.replace("\r\n", "\n").rstrip() for cell in self.cells]


def plain_stem(base: str) -> str:
    """A file's name without suffixes or copy marks: `Margin (1).py.txt` gives `margin`."""
    stem = base.strip().lower()
    stem = _SUFFIX.sub("", stem) if _SUFFIX.search(stem) else stem.rpartition(".")[0] or stem
    while (shorter := _SUFFIX.sub("", _COPY.sub("", stem))) not in (stem, ""):
        stem = shorter
    return re.sub(r"[ -]", "_", stem.strip())


def read_file(entry: Entry, expected: ExpectedWork) -> File:
    """Classify and read a file. If it cannot be read, the result's `error` says why."""
    stem, base = plain_stem(entry.base), entry.base.lower()
    is_text = base.endswith(".txt") or "." not in base
    if re.search(r"\.ipynb(\.json|\.txt)?$", base):
        file = File(entry, "notebook", stem)
    elif re.search(r"\.py(\.txt)?$", base) or (is_text and stem in expected.functions):
        file = File(entry, "python", stem)
    else:
        file = File(entry, "text" if is_text else "other", stem)
    try:
        if file.kind == "notebook":
            notebook = read_notebook(entry.read(MAX_NOTEBOOK))
            file.cells, file.answers = notebook.cells, notebook.answers
        elif file.kind == "other" and entry.kind == "file":
            raise Unopenable(_("{file} is not a .py, .ipynb, .txt or .zip file.", file=entry.base))
        elif (text := to_text(entry.read(MAX_TEXT))) is None:
            raise Unopenable(_("{file} is not a text file.", file=entry.base))
        elif file.kind == "python":
            file.cells = (text,)
        else:
            file.answers = text
    except Unopenable as error:
        file.error = str(error)
    except InputError as error:
        file.error = f"{entry.base}: {error.cause}"
    return file


def candidates(target: str, files: Sequence[File], expected: ExpectedWork) -> list[File]:
    """The files that could be the work on `target`. Several mean that nobody can tell."""
    named = [file for file in files if _is_named(file, target, expected)]
    others = [f for f in files if f not in named and _contains(f, target, expected)]
    if len(named) == 1 and not others:
        return named
    attempted = [f for f in named if not f.error and _is_attempted(f, target, expected)]
    if not attempted:
        # If the stub is untouched, the work is likely in its folder, a notebook or a similar name.
        folders = {file.entry.folder for file in named if file.kind == "python"}
        if folders:
            likely = [
                file
                for file in others
                if file.entry.folder in folders or file.kind == "notebook" or target in file.stem
            ]
        else:
            likely = others
        attempted = [file for file in likely if _is_attempted(file, target, expected)]
    # A broken file may hold the work; an untouched one does not.
    broken = [file for file in named if file.error]
    if not attempted:
        return (broken or named or others)[:1]
    rivals = attempted + [file for file in broken if file.kind in {one.kind for one in attempted}]
    last = max(file.entry.order for file in rivals)
    return [file for file in rivals if file.entry.order == last]


def _is_named(file: File, target: str, expected: ExpectedWork) -> bool:
    if file.kind == "notebook":
        names = (target, plain_stem(expected.assignment or ""))
        return file.stem in names and (bool(file.error) or _contains(file, target, expected))
    if target == ANSWERS:
        return file.kind != "python" and file.stem in _ANSWER_NAMES
    # `margin.png` is a picture of the work, not the work in the wrong form.
    is_picture = file.entry.base.lower().endswith((".png", ".svg"))
    return file.stem == target and not is_picture


def _contains(file: File, target: str, expected: ExpectedWork) -> bool:
    """Whether what is in the file belongs to `target`, whatever its name."""
    if file.kind == "python" and (
        file.stem in expected.functions or file.stem in expected.other_topics
    ):
        return False
    if target == ANSWERS:
        typed = file.typed
        looks_like_answers = (
            file.kind == "notebook" or typed.ids or re.search("answer|답", file.stem)
        )
        return bool(looks_like_answers and (typed.ids or typed.answers or typed.repeated))
    names = "|".join(expected.functions[target])
    return any(
        re.search(rf"(?m)^ *def +(?:{names})\b|^(?:{names}) *=", cell) for cell in file.cells
    )


def _is_attempted(file: File, target: str, expected: ExpectedWork) -> bool:
    """False for the stub or the blank answer sheet, as it was handed out."""
    if target == ANSWERS:
        return bool(file.typed.answers or file.typed.repeated or file.typed.unread)
    names = expected.functions[target]
    for cell in file.cells:
        if not any(name in cell for name in names):
            continue
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(cell)
        except (MemoryError, RecursionError, SyntaxError, ValueError):
            return True
        if any(_implements(node, names) for node in tree.body):
            return True
    return False


def _implements(node: ast.stmt, names: Collection[str]) -> bool:
    """Whether the statement defines one of the functions as more than a stub."""
    if isinstance(node, ast.FunctionDef) and node.name in names:
        body = node.body[1:] if ast.get_docstring(node) else node.body
        return not (body and isinstance(body[0], ast.Raise))
    targets = node.targets if isinstance(node, ast.Assign) else []
    return any(isinstance(name, ast.Name) and name.id in names for name in targets)
