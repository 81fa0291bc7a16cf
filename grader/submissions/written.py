"""Finding a student's written answers: in written.txt, in a notebook's cells, or attached."""

import hashlib
import mimetypes
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.course.settings import WRITTEN
from grader.files import to_text
from grader.problems.answer_file import read_answers
from grader.problems.written_file import ATTACHMENT, WRITTEN_NAME, own_words, split_written
from grader.submissions.candidates import MAX_NOTEBOOK, MAX_TEXT, File
from grader.submissions.entries import Entry, Unopenable
from grader.submissions.ipynb import Cell

_STUB = "YOUR ANSWER HERE"  # what nbgrader puts in the cell
_PROSE = re.compile(r"(?i)\.(?:txt|md|tex|html?)$")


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
        """Whether its heading or cell came back empty, so that it was surely not answered."""
        return self.has_place and not (self.text or self.attachments)

    @property
    def is_absent(self) -> bool:
        """Whether nothing of it was found, not even its heading or cell."""
        return not (self.has_place or self.text or self.attachments)

    @property
    def digest(self) -> str:
        """A hash of the answer. Its first letter keeps a spreadsheet from reading a number."""
        content = (self.text.split(), sorted({one.digest for one in self.attachments}))
        return "w" + hashlib.sha256(ascii(content).encode()).hexdigest()[:8]


def written_cell(label: str) -> str:
    """The ID of the notebook cell for a written answer."""
    return label if label == WRITTEN else f"{WRITTEN}-answer-{label}"


class WrittenAnswers:
    """One student's answer to each written question. `prompts` are as in `ExpectedWork`."""

    def __init__(self, prompts: Mapping[str, Sequence[str]]) -> None:
        self.by_label = {label: WrittenAnswer() for label in prompts}
        self._prompts = [prompt for versions in prompts.values() for prompt in versions]

    def collect(
        self, entries: Sequence[Entry], files: Sequence[File], spare: Collection[str], typed: str
    ) -> list[Entry]:
        """Find the answers, and return the entries that they were taken from.

        `files` are the entries that were read for code and typed answers, `spare` the paths of
        those that held neither, and `typed` is the text of the typed answers.
        """
        if not self.by_label:
            return []
        # Of the uploads under one name, only the last counts.
        last = {entry.base: entry.order for entry in sorted(entries, key=lambda one: one.order)}
        notebooks = {file.entry.path: file.ipynb for file in files if file.kind == "notebook"}
        latest = [entry for entry in entries if entry.order == last[entry.base]]
        used = []
        for entry in latest:
            is_spare = entry.path in spare
            if self._add_cells(notebooks.get(entry.path, ())):
                used.append(entry)
            elif WRITTEN_NAME.fullmatch(entry.base) or (is_spare and _PROSE.search(entry.base)):
                self._add_text(entry)
                used.append(entry)
            elif is_spare and ATTACHMENT.search(entry.base):
                _attach(entry, self.by_label.values())
                used.append(entry)
        self._add_typed(typed)
        # An exported notebook no longer says which cell is the answer, so a marker gets all of it.
        unfound = [answer for answer in self.by_label.values() if answer.is_absent]
        for entry in latest:
            if unfound and entry.path in notebooks:
                _attach(entry, unfound)
        return used

    def _add_text(self, entry: Entry) -> None:
        data = _content(entry, MAX_TEXT)
        text = to_text(data)
        if text is None or len(data) != entry.size:
            _attach(entry, self.by_label.values())
            return
        sections = split_written(text, self.by_label, self._prompts)
        for label, answer in self.by_label.items():
            if label in sections:
                answer.has_place = True
                answer.texts += [sections[""], sections[label]]  # "" is the text under no heading
            else:  # without its heading, the answer may have run into any other
                answer.texts += sections.values()

    def _add_typed(self, text: str) -> None:
        """Take in what was written in answers.txt, in place of written.txt."""
        typed = read_answers(text)
        for label, answer in self.by_label.items():
            answer.texts += typed.typed(label)
            if typed.typed(label) or not answer.text:
                answer.texts.append("\n".join(typed.unread.values()))

    def _add_cells(self, cells: Sequence[Cell]) -> bool:
        """Take in each answer's cell and the student's own below it. False if there is none."""
        by_cell = {written_cell(label): answer for label, answer in self.by_label.items()}
        found, answer = False, None
        for cell in cells:
            name = cell.grade_id or str(cell.stored.get("id"))
            if cell.grade_id or name in by_cell:
                answer = by_cell.get(name)
            if answer:
                answer.texts.append(own_words(cell.source, [_STUB]))
                for media_type, content in (*cell.pasted.values(), *cell.drawn):
                    suffix = mimetypes.guess_extension(media_type)
                    answer.attachments.append(Attachment(f"picture{suffix}", content))
                answer.has_place = found = True
        return found


def _attach(entry: Entry, answers: Iterable[WrittenAnswer]) -> None:
    attachment = Attachment(entry.base, _content(entry, MAX_NOTEBOOK))
    for answer in answers:
        answer.attachments.append(attachment)


def _content(entry: Entry, limit: int) -> bytes:
    try:
        return entry.read(limit)
    except Unopenable:
        return b""
