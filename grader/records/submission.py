"""One student's work on its way into grading, and the marks on their way out."""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from grader.records.calls import Code
from grader.records.results import Item


@dataclass(frozen=True)
class Submission:
    """One student's code and typed answers, ready to be graded."""

    id: str
    language: str
    code: Code = field(default_factory=Code)
    answers: str = ""  # the text of answers.txt, or the notebook's answers in the same form
    # Why something handed in could not be read, for the student, by topic; "answers" stands for
    # the typed answers. Those items are `unreadable` rather than `unattempted`.
    unreadable: Mapping[str, str] = field(default_factory=dict)
    other_id: str = ""  # an ID that the answers give in place of `id`
    other_is_classmate: bool = False
    is_copy: bool = False  # that classmate handed in the very same answers
    members: Sequence[str] = ()  # the IDs of a group, all of which its answers may give


@dataclass(frozen=True)
class Flag:
    """Something that the grader will not guess about, and the instructor should look at."""

    kind: str  # such as `id_mismatch` or `answered_twice`
    message: str  # the cause and the remedy. Students with the same one are listed together
    holds: bool = False  # the total might be wrong, so the grade waits
    # The name under which the instructor can accept the grade as it stands, such as `draft`.
    # Empty where that is no remedy.
    accept: str = ""

    def is_accepted(self, accepted: Collection[str], student: str) -> bool:
        """An instructor accepts a flag for everyone by its name, or adds one student's ID."""
        return bool(self.accept) and (
            self.accept in accepted or f"{self.accept} {student}" in accepted
        )


def waiting_flag(kind: str, message: str) -> Flag:
    """A flag that holds the grade until it is accepted under the name of its kind."""
    return Flag(kind, message, holds=True, accept=kind)


@dataclass(frozen=True)
class Marks:
    """What grading one submission produced."""

    items: tuple[Item, ...]
    flags: tuple[Flag, ...] = ()
    output: str = ""  # what the code printed, capped; it may quote hidden inputs
    notes: tuple[str, ...] = ()  # for the student, on things that cost no marks
    variant_id: str = ""  # the ID whose numbers the answers were marked on
    may_vary: bool = False  # the code met a limit or was killed, as a full machine can cause


def canonical_id(student: str) -> str:
    """An ID with case, character width and Unicode form normalised. Leading zeros are kept."""
    return unicodedata.normalize("NFKC", student).strip().casefold()


def sheet_line(sheet: str, student: str) -> str:
    """The line of the adjustments file that has a student marked on the sheet of this ID."""
    return accept_line(f"sheet {sheet} for {student}")


def chosen_sheet(accepted: Collection[str], students: Collection[str]) -> str | None:
    """The ID whose sheet the instructor has chosen for any of these students, by a `sheet_line`."""
    # A line whose `<ID>` was never filled in chooses nothing.
    choices = filter(None, (re.fullmatch("sheet ([^<>]+) for (.+)", name) for name in accepted))
    ids = set(map(canonical_id, students))
    return next((choice[1] for choice in choices if canonical_id(choice[2]) in ids), None)


def accept_line(name: str) -> str:
    """The line of the adjustments file that accepts this name."""
    return f"[accept.{json.dumps(name, ensure_ascii=False)}]"
