"""What grading says about one function or one part of a problem."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from grader.i18n import N_, _

ItemKind = Literal["code", "answer", "written"]


class Outcome(StrEnum):
    """How an exercise or a part ended."""

    PASSED = "passed"
    WRONG = "wrong"
    UNATTEMPTED = "unattempted"
    UNREADABLE = "unreadable"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"
    GRADER_ERROR = "grader_error"
    # Only for written answers.
    PARTLY = "partly"
    UNMARKED = "unmarked"

    @property
    def label(self) -> str:
        """The outcome's name in the current language."""
        return _(_LABELS[self])


_LABELS = {
    Outcome.PASSED: N_("passed"),
    Outcome.WRONG: N_("wrong"),
    Outcome.UNATTEMPTED: N_("not attempted"),
    Outcome.UNREADABLE: N_("unreadable"),
    Outcome.CRASHED: N_("crashed"),
    Outcome.TIMED_OUT: N_("timed out"),
    Outcome.GRADER_ERROR: N_("grader error"),
    Outcome.PARTLY: N_("partly right"),
    Outcome.UNMARKED: N_("not marked yet"),
}


@dataclass(frozen=True)
class Crash:
    """The line of a student's code where a failed call stopped."""

    source: str  # a module's name, or a code cell's number
    line: int
    hidden: bool  # it happened in a hidden check, so the student is not shown the line


@dataclass(frozen=True)
class Diagnosis:
    """What running a student's code has shown about its fault. The sentence is in the message."""

    kind: str
    line: int | None  # in the file or cell that defines the exercise


@dataclass(frozen=True)
class Item:
    """One student's result on one exercise or part."""

    topic: str
    name: str  # a function's name, a part's label such as 1b, or a written question's name
    kind: ItemKind
    outcome: Outcome
    score: float
    max_score: float
    mistake: str | None = None
    # Plain text in the student's language. It never holds a hidden input or a key.
    message: str = ""
    # For the instructor alone: the hidden call that failed, a check's own error, or what was typed.
    detail: str = ""
    # Equal for two students whose unrecognised wrong answers to this item are the same.
    signature: str | None = None
    # `problem.part`, for an answer.
    part: str | None = None
    advice: str = ""  # the part of an exercise's message that explains its known mistake
    crash: Crash | None = None
    diagnosis: Diagnosis | None = None
