"""What grading a class concludes, and its stored form, results.json."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.course.jsonfile import read_json
from grader.errors import InputError
from grader.i18n import N_, _
from grader.records.results import Item, ItemKind, Outcome
from grader.records.submission import Flag
from grader.submissions.entries import Fate

FORMAT = 1
ROUNDING = 0.005  # people see scores with two decimals, so one that they type may be this far off
Status = Literal["graded", "missing", "unreadable", "held", "grader_error"]
STATUSES: dict[Status, str] = {
    "graded": N_("graded"),
    "missing": N_("did not submit"),
    "unreadable": N_("could not be read"),
    "held": N_("waits for the instructor"),
    "grader_error": N_("grader error"),
}


@dataclass(frozen=True)
class ScoredItem(Item):
    """An `Item` after weights and overrides. Its score is None until it can be given."""

    score: float | None  # type: ignore[assignment]
    override: str | None = None  # the instructor's reason
    comment: str = ""  # a marker's or the instructor's, for the student

    @property
    def key(self) -> str:
        """The item's unique name in the assignment: `topic.function`, or a part's label."""
        return f"{self.topic}.{self.name}" if self.kind == "code" else self.name


@dataclass(frozen=True)
class Lateness:
    """When work was submitted and due, and the percentage that lateness costs."""

    submitted: str | None = None  # ISO 8601
    due: str | None = None
    extended: bool = False
    late: bool = False
    seconds: float | None = None  # None where there is only a marker, or no record
    percent: float = 0.0

    def penalty(self, earned: float) -> float:
        """The points that are taken off the points earned."""
        return round(earned * self.percent / 100, 4)

    def penalty_note(self, earned: float) -> str:
        """The sentence that explains the penalty to the student."""
        return _(
            "Late penalty ({lateness}): {percent}% of {earned}, which is {penalty}.",
            lateness=self.in_words,
            percent=points(self.percent),
            earned=points(earned),
            penalty=points(self.penalty(earned)),
        )

    @property
    def in_words(self) -> str:
        """How late, in the current language; empty when on time."""
        if not self.late:
            return ""
        if self.seconds is None:
            return _("marked late")
        minutes, seconds = divmod(math.ceil(self.seconds), 60)
        if minutes >= 60 and seconds:  # a few seconds can begin another day, and its penalty
            minutes += 1
        hours, minutes = divmod(minutes, 60)
        days, hours = divmod(hours, 24)
        if days:
            return _(
                "{days} d {hours} h {minutes} min late", days=days, hours=hours, minutes=minutes
            )
        if hours:
            return _("{hours} h {minutes} min late", hours=hours, minutes=minutes)
        if minutes:
            return _("{minutes} min late", minutes=minutes)
        return _("{seconds} s late", seconds=seconds)


@dataclass(frozen=True)
class StudentResult:
    """One student's total, items, flags and files."""

    id: str
    name: str
    language: str
    status: Status
    score: float | None  # None after a grader error
    max_score: float
    penalty: float = 0.0  # already taken off the score
    override: str | None = None  # the instructor's reason for setting the total
    comment: str = ""  # what they say of that to the student
    lateness: Lateness = Lateness()
    variant_id: str = ""  # the ID that picked their numbers
    group: str = ""  # the group whose work this is
    digest: str = ""  # of the work, which shows whether a regrade saw the same
    items: tuple[ScoredItem, ...] = ()
    flags: tuple[Flag, ...] = ()
    files: tuple[Fate, ...] = ()
    output: str = ""  # what their code printed
    # Digests of written answers. Under `LABEL` is the answer as it is now. Under `LABEL SCORE` is
    # the one that this score was given for, where the marker's row has no `work` column.
    marked_work: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # for the student, on things that cost no marks
    # For each override, by a hash of it: the digest of the work that it was made for.
    overridden_work: dict[str, str] = field(default_factory=dict)

    @property
    def grade(self) -> float | None:
        """What goes to a gradebook: no number at all unless the work was really graded."""
        return self.score if self.status == "graded" else None

    @property
    def has_marks(self) -> bool:
        """Whether anything was marked. If not, the items' zeros are no real scores."""
        opened = any(fate.fate == "graded" for fate in self.files)
        return opened or any(item.override for item in self.items)

    @property
    def standing(self) -> str:
        """The status in words, in the current language."""
        return _(STATUSES[self.status])

    @property
    def remarks(self) -> list[str]:
        """For the instructor: why the score is not simply the sum of what was earned."""
        found = [f"total overridden: {self.override}"] if self.override else []
        found += [f"{i.name} overridden: {i.override}" for i in self.items if i.override]
        if self.lateness.late:
            cost = f", {self.lateness.percent:g}% off" if self.penalty else ""
            found.append(self.lateness.in_words + cost)
        if self.lateness.extended:
            found.append("extension")
        return found


@dataclass(frozen=True)
class Unclaimed:
    """A submission that was matched to no student, and so was not graded."""

    submission: str
    reason: str
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Results:
    """The results of a whole class, as stored in results.json."""

    assignment: str | None
    topics: tuple[str, ...]
    layout: str
    release: str | None = None  # its salt
    adjustments: str | None = None  # the file, where it is not the one beside the results
    adjustments_relative: str | None = None  # the same file, as a path from the results
    secret: str | None = None  # the digest of the secret that the hidden inputs came from
    upload: str | None = None  # the name of the file for the LMS
    column: str | None = None  # the gradebook column that it fills
    column_guessed: bool = False  # nothing has confirmed that it is this assignment's
    feedback_zip: str | None = None  # the name of the zip for the LMS's bulk upload
    pages: list[str] = field(default_factory=list)  # the names of the files in report/
    notices: list[str] = field(default_factory=list)
    unmatched: list[Unclaimed] = field(default_factory=list)
    files: list[Fate] = field(default_factory=list)  # those that are no student's
    students: list[StudentResult] = field(default_factory=list)

    @property
    def items(self) -> tuple[ScoredItem, ...]:
        """The assignment's items, for their names and points. The scores are one student's."""
        return self.students[0].items

    @property
    def kinds(self) -> list[ItemKind]:
        """The kinds of item that the assignment has, in order."""
        return list(dict.fromkeys(item.kind for item in self.items))

    @property
    def has_grader_error(self) -> bool:
        """Whether the grader failed on any item of any student."""
        return any(item.outcome is Outcome.GRADER_ERROR for s in self.students for item in s.items)


def to_json(results: Results) -> str:
    """Return results.json with one student a line, which is quick to write and easy to compare."""

    def encode(value: object) -> str:
        return json.dumps(value, default=vars, ensure_ascii=False, allow_nan=False)

    head = encode({"format": FORMAT} | vars(results) | {"students": []}).removesuffix("]}")
    return head + "\n" + ",\n".join(map(encode, results.students)) + "\n]}\n"


def read_results(path: Path) -> Results:
    """Read results.json, or raise `InputError` if it is damaged or not ours."""
    damaged = InputError(
        f"{path} was not written by `mldrills grade`, or is damaged.",
        "Move it away, or name another folder with --out.",
    )
    return read_json(path, Results, FORMAT, damaged)


def points(value: float | None) -> str:
    """Format a score with at most two decimals. None gives an empty string."""
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
