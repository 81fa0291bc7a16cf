"""Which of a student's files could be their work on a topic, or their typed answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from grader.problems.answer_file import AnswerFile, read_answers
from grader.runner.imports import imported_files
from grader.submissions.entries import Entry
from grader.submissions.exercises import Progress, defined, fingerprint, progress, worked
from grader.submissions.expected import ANSWERS, ExpectedWork
from grader.submissions.ipynb import Cell

MAX_TEXT = 2 * 2**20
MAX_NOTEBOOK = 50 * 2**20

# What browsers, file managers and Canvas add to a name that is already taken.
_COPY = re.compile(
    r"(?:\s*\(\d+\)|[ -]\d+|(?:의|\s*-)?\s+(?:copy|복사본|사본)|-copy\d+)$|^(?:copy of|사본 -) "
)
_SUFFIX = re.compile(r"(?:\.(?:py|txt|ipynb|json))+$")
_ANSWER_NAMES = {"answers", "answer", "답안", "답안지"}
_ANSWER_HINT = re.compile("answer|답")
# Lines that mark a text as answers: `1a = 3` surely, and `1(a) 3` or a student's ID perhaps.
ANSWER_LINE = re.compile(r"(?im)^[ \t]*(\d{1,3}[a-z]?)[ \t]*=")
_FILLED_LINE = re.compile(ANSWER_LINE.pattern + r"[ \t]*-?[^\W_]")
_POSSIBLE_LINE = re.compile(
    r"(?im)^[-*• \t]*(?:(?:q|question|problem|문제|문항)?[ .]?\d{1,3}번?"
    r"(?:[-. ]?\(?[a-z](?:[)=:,]|\.? )|[ \t]*=|[.):] \S+\s*$)|student|학번|id *[=:])"
)


@dataclass(eq=False)
class File:
    """A student's file, with the code and answers that were read from it."""

    entry: Entry
    kind: Literal["python", "notebook", "text", "other"]
    stem: str  # in lower case, without the marks of a copy
    cells: tuple[str, ...] = ()  # a Python file is one cell
    answers: str = ""
    error: str = ""  # why it cannot be read
    saved_by: Entry | None = None  # the notebook whose `%%writefile` makes it
    ipynb: Sequence[Cell] = ()  # all its cells, if it is an .ipynb file under any name

    @cached_property
    def typed(self) -> AnswerFile:
        """The file's answers, parsed."""
        return read_answers(self.answers)

    @cached_property
    def has_answers(self) -> bool:
        """Whether the file gives answers or a student's ID, rather than notes or data."""
        if _FILLED_LINE.search(self.answers):  # the usual case, which needs no parsing
            return True
        if not (_ANSWER_HINT.search(self.stem) or _POSSIBLE_LINE.search(self.answers)):
            return False
        return bool(self.typed.ids or self.labels)

    @cached_property
    def labels(self) -> dict[str, object]:
        """What is typed for each label, whatever its spacing."""
        return {
            label: {re.sub(r" ?([^\w. ]) ?", r"\1", text) for text in self.typed.typed(label)}
            for label in self.typed.labels
        }


def plain_stem(base: str) -> str:
    """A file's name without suffixes or copy marks: `Margin (1).py.txt` gives `margin`."""
    stem = base.strip().lower()
    stem = _SUFFIX.sub("", stem) if _SUFFIX.search(stem) else stem.rpartition(".")[0] or stem
    while (shorter := _SUFFIX.sub("", _COPY.sub("", stem))) not in (stem, ""):
        stem = shorter
    return re.sub(r"[ -]", "_", stem.strip())


def candidates(target: str, files: Sequence[File], expected: ExpectedWork) -> list[File]:
    """The files that could be the work on `target`. Stubs and earlier attempts are left out."""
    named = [file for file in files if _is_named(file, target, expected)]
    others = [f for f in files if f not in named and _contains(f, target, expected)]
    if len(named) + len(others) <= 1:
        return named + others
    done = {file: _progress(file, target, expected) for file in named + others if not file.error}
    if target != ANSWERS:
        modules = {f.entry.base.removesuffix(".py"): f for f in others if f.kind == "python"}
        for file in (file for file in named if file.kind == "python" and not file.error):
            helpers = imported_by([file], modules)
            if helpers and not defined(file.cells[0], expected.functions[target]):
                done[file] = Progress.WORKED  # it only gathers what its helpers define
            if done[file] is Progress.WORKED:
                done |= dict.fromkeys(helpers, Progress.STUB)
    furthest = max(done.values(), default=Progress.STUB)
    # A broken file may hold the work; an untouched one does not.
    broken = [file for file in named if file.error]
    if not furthest:
        return (broken or named or others)[:1]
    rivals = [file for file in done if done[file] is furthest]
    rivals += [f for f in broken if f.kind != "other" and f.kind in {one.kind for one in rivals}]
    return [file for file in rivals if not any(is_earlier(file, one) for one in rivals)]


def is_earlier(file: File, other: File) -> bool:
    """Whether the download shows that `other` was handed in to replace `file`."""
    if file.entry.order >= other.entry.order:
        return False
    # Canvas numbers the files of one attempt too, so there the order counts only for one name.
    return bool(other.entry.time) or (file.stem, file.kind) == (other.stem, other.kind)


def combine(target: str, rivals: Sequence[File], expected: ExpectedWork) -> list[File]:
    """Which of several candidates are together the work on `target`. Empty if they disagree."""
    if len(rivals) == 1:
        return list(rivals)
    if any(file.error for file in rivals):
        return []
    if target == ANSWERS:
        return _combine_answers(rivals)
    names = expected.functions[target]
    copies = [fingerprint(file.cells, names) for file in rivals]
    if all(copy == copies[0] for copy in copies):
        return [rivals[0]]
    # The runner looks in the notebook for whatever the topic's file leaves unwritten.
    if sorted(file.kind for file in rivals) == ["notebook", "python"]:
        first, second = (worked(file.cells, names) for file in rivals)
        if first and second and not first & second:
            return list(rivals)
    return []


def _combine_answers(rivals: Sequence[File]) -> list[File]:
    """The files that each add an answer. Empty if two give different answers to one label."""
    used: list[File] = []
    given: dict[str, object] = {}
    for file in sorted(rivals, key=lambda file: -len(file.labels)):
        said = file.labels | ({"id": file.typed.ids} if file.typed.ids else {})
        if any(given.get(label, answer) != answer for label, answer in said.items()):
            return []
        if not used or said.keys() - given.keys():
            used.append(file)
        given |= said
    # Two spellings of one answer would be marked as two answers.
    joined = read_answers("\n".join(file.answers for file in used))
    repeated = {label for file in used for label in file.typed.repeated}
    return used if joined.repeated.keys() <= repeated else []


def imported_by(files: Sequence[File], modules: Mapping[str, File]) -> list[File]:
    """Those of the student's modules that the files import, directly or not."""
    texts = {name: module.cells[0] for name, module in modules.items()}
    cells = (cell for file in files for cell in file.cells)
    return [modules[name] for name in imported_files(cells, texts.get)] if modules else []


def _is_named(file: File, target: str, expected: ExpectedWork) -> bool:
    """Whether the file's name says that it is the work on `target`."""
    if file.kind == "notebook":
        names = (target, plain_stem(expected.assignment or ""))
        return file.stem in names and (bool(file.error) or _contains(file, target, expected))
    if target == ANSWERS:
        return file.stem in _ANSWER_NAMES and (file.kind != "python" or file.has_answers)
    # `margin.png` is a picture of the work, not the work in the wrong form.
    is_picture = file.entry.base.lower().endswith((".png", ".svg"))
    return file.stem == target and file.kind != "text" and not is_picture


def _contains(file: File, target: str, expected: ExpectedWork) -> bool:
    """Whether what is in the file belongs to `target`, whatever its name."""
    if target == ANSWERS:
        return bool(file.answers) and file.has_answers
    if file.kind == "python" and file.stem in (*expected.functions, *expected.other_topics):
        return False
    return any(defined(cell, expected.functions[target]) for cell in file.cells)


def _progress(file: File, target: str, expected: ExpectedWork) -> Progress:
    """How far the file gets. Text that may only be notes counts for less than sure answers."""
    if target != ANSWERS:
        return max(progress(file.cells, expected.functions[target]).values(), default=Progress.STUB)
    if not file.labels:
        return Progress.BEGUN if file.typed.unread and file.stem in _ANSWER_NAMES else Progress.STUB
    is_sure = (
        _ANSWER_HINT.search(file.stem)
        or ANSWER_LINE.search(file.answers)
        or (len(file.labels) > len(file.typed.unread) and not all(map(str.isdigit, file.labels)))
    )
    return Progress.WORKED if is_sure else Progress.BEGUN
