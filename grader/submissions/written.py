"""Finding a student's written answers: in written.txt, in a notebook's cells, or attached."""

import hashlib
import json
import re
from base64 import b64decode
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from grader.course.settings import WRITTEN
from grader.files import to_text
from grader.problems.answer_file import read_answers
from grader.problems.written_file import ATTACHMENT, WRITTEN_NAME, own_words, split_written
from grader.submissions.archives import unpack
from grader.submissions.candidates import MAX_NOTEBOOK, MAX_TEXT, ExpectedWork
from grader.submissions.entries import Entry, Fate, Refused, Unopenable, is_within
from grader.submissions.work import Work, read_work

FOR_A_MARKER = "for a marker"  # the note of a file that written answers were taken from
_STUB = "YOUR ANSWER HERE"  # what nbgrader puts in the cell
_PROSE = re.compile(r"(?i)\.(?:txt|md|tex|html?)$")
_PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}


@dataclass(frozen=True)
class Attachment:
    """A file that may hold written answers."""

    name: str
    content: bytes  # empty if it is damaged or too large

    @property
    def digest(self) -> str:
        """A hash of the content."""
        return hashlib.sha256(self.content).hexdigest()[:16]


@dataclass
class WrittenAnswer:
    """All that a marker should see for one student's answer to one question."""

    texts: list[str] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    has_place: bool = False  # its heading or cell was handed in

    @property
    def text(self) -> str:
        """The answer. Where files differ, a person reads them all."""
        return "\n\n".join(dict.fromkeys(filter(None, self.texts)))

    @property
    def is_blank(self) -> bool:
        """Whether it was surely not answered. Without its place, it may be on paper."""
        return self.has_place and not (self.text or self.attachments)

    @property
    def digest(self) -> str:
        """Tells this answer from a changed one. A spreadsheet takes it for no number or date."""
        content = (self.text.split(), sorted({one.digest for one in self.attachments}))
        return "w" + hashlib.sha256(ascii(content).encode()).hexdigest()[:8]


def written_cell(label: str) -> str:
    """The ID of the notebook cell for a written answer."""
    return label if label == WRITTEN else f"{WRITTEN}-answer-{label}"


def read_with_written(
    entries: Sequence[Entry],
    expected: ExpectedWork,
    ignored: Sequence[str],
    accepted: Collection[str],
    prompts: dict[str, list[str]],
) -> tuple[Work, dict[str, WrittenAnswer]]:
    """Read a student's work and, for each label of `prompts`, their written answer.

    `prompts` gives the lines that were handed out with a question, in every language.
    """
    answers = {label: WrittenAnswer() for label in prompts}
    files: list[Entry] = []
    if prompts:
        with suppress(Refused):  # `read_work` says why
            files = unpack(
                entries, lambda one: "ignored" if is_within(one.path, ignored) else ""
            ).files
    # Of the uploads under one name, only the last counts.
    last = {entry.base: entry.order for entry in sorted(files, key=lambda entry: entry.order)}
    forms = [entry for entry in files if WRITTEN_NAME.fullmatch(entry.base)]
    work = read_work(entries, expected, [*ignored, *(form.path for form in forms)], accepted)
    spare = {fate.path for fate in work.fates if fate.fate == "unmatched"}
    used = []
    for entry in (entry for entry in files if entry.order == last[entry.base]):
        if entry in forms or (entry.path in spare and _PROSE.search(entry.base)):
            _add_text(entry, answers, prompts)
            used.append(entry)
        elif entry.path in spare and ATTACHMENT.search(entry.base):
            _attach(entry, answers)
            used.append(entry)
        elif ".ipynb" in entry.base.lower() and _add_cells(entry, answers):
            used.append(entry)
    _add_typed(work.answers, answers)
    # A PDF alone may be all the code too, so such a hand-in stays one that cannot be read.
    if work.graded or forms or not expected.targets:
        new = [entry for entry in used if entry.path not in {one.path for one in work.graded}]
        work.graded += new
        work.handed_in |= bool(new)
        notes = {entry.path: Fate(entry.path, "graded", FOR_A_MARKER) for entry in new}
        work.fates = [notes.get(fate.path, fate) for fate in work.fates]
    return work, answers


def _content(entry: Entry, limit: int = MAX_NOTEBOOK) -> bytes:
    try:
        return entry.read(limit)
    except Unopenable:
        return b""


def _attach(entry: Entry, answers: dict[str, WrittenAnswer]) -> None:
    """Give a file to every question, since it may answer any. It is read only once."""
    attachment = Attachment(entry.base, _content(entry))
    for answer in answers.values():
        answer.attachments.append(attachment)


def _add_text(
    entry: Entry, answers: dict[str, WrittenAnswer], prompts: dict[str, list[str]]
) -> None:
    data = _content(entry, MAX_TEXT)
    text = to_text(data)
    if text is None or len(data) != entry.size:
        _attach(entry, answers)
        return
    sections = split_written(text, answers, [one for each in prompts.values() for one in each])
    # Text under no heading may answer any question, and an answer that has lost its heading
    # may have run into any other.
    for label, answer in answers.items():
        answer.has_place |= label in sections
        answer.texts += [sections[""], sections[label]] if label in sections else sections.values()


def _add_typed(text: str, answers: dict[str, WrittenAnswer]) -> None:
    """Take in what was written in answers.txt, in place of written.txt."""
    if not answers:
        return
    typed = read_answers(text)
    for label, answer in answers.items():
        answer.texts += typed.typed(label)
        if typed.typed(label) or not answer.text:
            answer.texts.append("\n".join(typed.unread.values()))


def _add_cells(entry: Entry, answers: dict[str, WrittenAnswer]) -> bool:
    """Take in each answer's cell with the student's own cells below it. False if there is none."""
    by_cell = {written_cell(label): answer for label, answer in answers.items()}
    found, answer = False, None
    with suppress(AttributeError, KeyError, RecursionError, TypeError, ValueError):
        cells = json.loads(to_text(_content(entry)) or "", strict=False)["cells"]
        for cell in cells:
            name = ((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id")
            if name or cell.get("id") in by_cell:
                answer = by_cell.get(name or cell["id"])
            if answer:
                answer.texts.append(own_words("".join(cell.get("source") or ""), [_STUB]))
                answer.attachments += _pictures(cell)
                answer.has_place = found = True
    return found


def _pictures(cell: dict[str, Any]) -> Iterator[Attachment]:
    """The pictures that were pasted into a cell, or that it drew."""
    drawn = (output.get("data") or {} for output in cell.get("outputs") or ())
    for forms in (*(cell.get("attachments") or {}).values(), *drawn):
        for kind in _PICTURES.keys() & forms.keys():
            yield Attachment(f"picture.{_PICTURES[kind]}", b64decode("".join(forms[kind])))
