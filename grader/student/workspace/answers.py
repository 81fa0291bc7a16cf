"""Whether a student's typed answers can be read. Whether they are right is never known here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from grader.i18n import _
from grader.problems.answer_file import AnswerFile, read_answers
from grader.problems.typed import Unreadable, read_answer, show_reading
from grader.problems.typed_text import excerpt
from grader.records.submission import canonical_id
from grader.student.workspace.files import read_text
from grader.student.workspace.kit import Blank, Kit

_MOST_BLANKS = 8  # how many unanswered parts are named


class Form(Protocol):
    """What there is to answer, as a `Kit` knows it."""

    @property
    def labels(self) -> list[str]:
        """The labels of the typed answers."""

    def blanks(self, student: str) -> list[Blank]:
        """The kind of answer that each part of this student's questions takes."""


@dataclass
class Reading:
    """How a student's typed answers were read: those understood, those blank, and any faults."""

    student: str | None = None
    understood: dict[str, str] = field(default_factory=dict)  # by label, as it was read
    blank: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # sentences for the student


def read_typed(kit: Form, text: str) -> Reading:
    """Read answers from text in the form of answers.txt."""
    file = read_answers(text)
    reading = Reading(file.student, blank=[label for label in kit.labels if not file.typed(label)])
    if len({canonical_id(student) for student in file.ids}) > 1:
        reading.faults.append(_("It gives several IDs. Keep only your own."))
    if reading.blank:  # other text matters only where it may be the answer to a blank part
        reading.faults += _stray_lines(file, kit.labels)
    if len(reading.blank) == len(kit.labels):
        return reading
    if file.student is None:
        reading.faults.append(_("Your ID is missing. The questions depend on it."))
        return reading
    for blank in kit.blanks(file.student):
        values, below = set(), file.lines_below(blank.label)
        for typed in file.typed(blank.label):
            try:
                values.add(read_answer(typed, blank.kind, blank.size, blank.wording, below))
            except Unreadable as error:
                reading.faults.append(f"{blank.label} = {excerpt(typed)}: {error.cause}")
        if len(values) > 1:
            twice = _("It is answered more than once, differently. Keep one answer.")
            reading.faults.append(f"{blank.label}: {twice}")
        elif values:
            reading.understood[blank.label] = show_reading(values.pop())
    return reading


def _stray_lines(file: AnswerFile, labels: list[str]) -> Iterator[str]:
    for number, line in file.unread.items():
        yield _(
            "Line {number} is not in the form `1a = 0.25`: {text}",
            number=number,
            text=excerpt(line),
        )
    for label in (*file.answers, *file.repeated):
        if label not in labels and label.removesuffix("a") not in labels:
            yield _("{label}: The sheet has no such question.", label=label)


def answers_path(root: Path) -> Path:
    """Return the path of answers.txt, even if an editor added `.txt` or changed its case."""
    names = ("answers.txt", "answers.txt.txt")
    found = sorted(path for path in root.iterdir() if path.name.lower() in names)
    return found[0] if found else root / names[0]


def read_answer_file(kit: Kit, root: Path) -> Reading:
    """Read the answers.txt in `root`. A missing or unreadable file is reported as a fault."""
    path = answers_path(root)
    if not path.is_file():
        missing = _("{file} is missing.", file=path.name)
        faults = [missing, _("Copy it again from the handout that you downloaded.")]
    elif (text := read_text(path)) is None:
        faults = [_("It is not plain text. Save it as UTF-8.")]
    else:
        return read_typed(kit, text)
    return Reading(blank=kit.labels, faults=faults)


def blanks_left(reading: Reading) -> str:
    """Return a sentence that names the parts not answered yet."""
    labels = reading.blank[:_MOST_BLANKS]
    if len(reading.blank) > _MOST_BLANKS:
        labels.append("...")
    return _("Not answered yet: {labels}", labels=", ".join(labels))


def answers_count(kit: Form, reading: Reading) -> str:
    """Return a sentence that says how many of the answers can be read."""
    count = _(
        "{read} of {total} typed answers can be read. They are marked after you hand in.",
        read=len(reading.understood),
        total=len(kit.labels),
    )
    return f"{count} {blanks_left(reading)}" if reading.understood and reading.blank else count
