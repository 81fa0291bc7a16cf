"""The one file that an instructor edits: extensions, overrides, and answers to open questions."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from grader.course.policy import Deadline
from grader.course.tomlfile import Table, read_toml
from grader.errors import InputError
from grader.records.submission import canonical_id

FILE = "adjustments.toml"
TEMPLATE = """\
# Your changes to these grades. `mldrills grade` reads this file on every run, and never changes it.
# Copy a block, take out its # signs, and run the same command again.
format = 1

# [[extension]]
# student = "2026001"
# due = "2026-03-04 23:59"    # in the assignment's time zone, unless you add one such as +09:00
# reason = "Illness"

# [[override]]
# student = "2026001"
# item = "1b"                 # a part's label or a function; leave it out to set the final total
# score = 1
# reason = "Right method, shown in office hours"
# comment = "Well argued."    # optional: the student reads this, and never the reason

# [[match]]                   # whose an unmatched submission is, as report.html names it
# submission = "Haneul Kim_812"
# student = "2026001"

# [[ignore]]                  # a file or folder that must not count, as report.html names it
# path = "2026001/old/margin.py"

# [accept."draft 2026001"]    # a grade that waits is to count; report.html gives each such line
"""


def _text(value: object) -> object:
    """Accept an ID or a label that was typed without quotes, and normalise Unicode."""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _score(value: object) -> object:
    if isinstance(value, bool):  # it would pass for 1 or 0
        raise ValueError("give a number of points")
    return value


Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(_text)
]


class Extension(Table):
    """A due date for one student."""

    student: Text
    due: Deadline
    reason: str = ""


class Override(Table):
    """A score that the instructor sets for one item, or for the total if `item` is None."""

    student: Text
    item: Text | None = None
    score: Annotated[float, BeforeValidator(_score)] = Field(ge=0)
    reason: Text
    comment: str = ""  # the student reads this, and never the reason


class Match(Table):
    """The instructor's decision on whose a submission is."""

    submission: Text
    student: Text


class Ignore(Table):
    """A file or folder of the download that must not be graded."""

    path: Text


class Acceptance(Table):
    """The instructor's yes to something that made a grade wait. Its table's name says to what."""

    reason: str = ""


class Adjustments(Table):
    """The contents of adjustments.toml."""

    format: Literal[1] = 1
    extension: tuple[Extension, ...] = ()
    override: tuple[Override, ...] = ()
    match: tuple[Match, ...] = ()
    ignore: tuple[Ignore, ...] = ()
    accept: dict[Text, Acceptance] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _refuse_duplicates(self) -> Self:
        subjects = [f"an extension for {canonical_id(one.student)}" for one in self.extension]
        subjects += [f"a match for {canonical_id(one.submission)}" for one in self.match]
        for subject, count in Counter(subjects).items():
            if count > 1:
                raise ValueError(f"there is {subject} {count} times: keep one")
        return self

    @property
    def students(self) -> list[str]:
        """The IDs that have an extension or an override."""
        return [one.student for one in self.extension] + [one.student for one in self.override]

    def extension_of(self, student: str) -> Extension | None:
        """The student's extension, if they have one."""
        return next((e for e in self.extension if _same(e.student, student)), None)

    def overrides_of(self, student: str) -> list[Override]:
        """All overrides of the student's scores."""
        return [one for one in self.override if _same(one.student, student)]


def read_adjustments(path: Path) -> Adjustments:
    """Read the adjustments file. A missing file means no adjustments."""
    return read_toml(path, Adjustments) if path.exists() else Adjustments()


def require_students(path: Path, named: Collection[str], students: Collection[str]) -> None:
    """Refuse an unknown ID, since a typo would silently leave a penalty or a score in force."""
    known = set(map(canonical_id, students))
    for student in named:
        if canonical_id(student) not in known:
            raise InputError(
                f"{path}: there is no student `{student}` in this class.",
                'Write the ID as the roster or grades.csv has it, in "quotes".',
            )


def _same(one: str, other: str) -> bool:
    return canonical_id(one) == canonical_id(other)
