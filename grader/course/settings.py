"""What `course.toml` may say."""

import keyword
import re
import sys
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.course.policy import Policy
from grader.course.tomlfile import Table
from grader.i18n import say
from grader.packages import pip_name

FORMAT = 1
WRITTEN = "written"
# A topic is imported under its own name, so it must not hide a module that its code may need.
TAKEN_NAMES = {
    *sys.stdlib_module_names,
    "answers",
    "conftest",
    "grader",
    "numpy",
    "scipy",
    "sklearn",
}


def topic_name(name: str) -> str:
    """Return `name` if a topic may have it, or else raise ValueError."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise ValueError("a topic's name is a module's: use lower-case letters, digits and _")
    if name in TAKEN_NAMES:
        raise ValueError(f"`{name}` is taken by a Python module or by mldrills: pick another name")
    return name


def assignment_name(name: str) -> str:
    """Return `name` if an assignment may have it, or else raise ValueError."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
        raise ValueError("an assignment's name is a file's: use ASCII letters, digits, _ and -")
    return name


def _question_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or name in ("code", "answers"):
        raise ValueError("name a written question with lower-case letters, digits and _, as `why`")
    return name


def _package_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII):
        raise ValueError('name a package alone, as pip or `import` does, such as "pandas"')
    return pip_name(name)


def _known_format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"this mldrills reads format {FORMAT}: upgrade it for a later one")
    return version


Language = Annotated[Literal["en", "ko"], BeforeValidator(lambda code: str(code).lower())]
AssignmentName = Annotated[str, AfterValidator(assignment_name)]
Title = Annotated[
    dict[Language, str],
    BeforeValidator(lambda title: {"en": title} if isinstance(title, str) else title),
]


def in_language(versions: Title) -> str:
    """A text of course.toml in the current language, or "" if it is not given."""
    return say({str(language): text for language, text in versions.items()} or {"": ""})


class Limits(Table):
    """The `[limits]` table: the time, memory and output that student code may use."""

    cpu_seconds: float = Field(default=5, gt=0, le=600)
    wall_seconds: float = Field(default=15, gt=0, le=3600)
    memory_mb: int = Field(default=1024, ge=64)
    output_kb: int = Field(default=16, ge=0, le=1024)
    submission_seconds: float | None = Field(default=None, gt=0)
    result_mb: float = Field(default=8, gt=0, le=64)

    @property
    def budget_seconds(self) -> float:
        """The time for all the calls of one submission."""
        return self.submission_seconds or max(60, 4 * self.wall_seconds)


class WrittenQuestion(Table):
    """An `[assignments.NAME.written_questions.LABEL]` table: a question that a person marks."""

    text: Title = Field(min_length=1)
    points: float = Field(gt=0)
    title: Title = Field(default_factory=dict)
    guide: Title = Field(default_factory=dict)  # for markers, and for the worked solutions


class AssignmentSettings(Policy):
    """An `[assignments.NAME]` table: the grading policy, the title and what is asked."""

    title: Title = Field(default_factory=dict)
    # Each as `topic/problem`. By default, all that its topics have.
    problems: tuple[str, ...] | None = None
    # Whether the topics' functions count. Unset, they do, but grades wait if nobody hands any in.
    code: bool | None = None
    # Printed on the sheets in place of how to hand in answers.txt.
    instructions: Title = Field(default_factory=dict)
    # The short way to ask one written question. With no points, only the notebook asks it.
    written: Title = Field(default_factory=dict)
    written_points: float = Field(default=0, ge=0)
    written_questions: dict[Annotated[str, AfterValidator(_question_name)], WrittenQuestion] = (
        Field(default_factory=dict)
    )

    @model_validator(mode="after")
    def _written_is_given_once(self) -> Self:
        if self.written and WRITTEN in self.written_questions:
            raise ValueError("`written` is given twice: rename the one in `written_questions`")
        return self

    @property
    def marked_by_hand(self) -> dict[str, WrittenQuestion]:
        """The written questions that count, in order, by name."""
        if not (self.written and self.written_points):
            return self.written_questions
        short = WrittenQuestion(text=self.written, points=self.written_points)
        return {WRITTEN: short} | self.written_questions


class Settings(Table):
    """The whole of `course.toml`."""

    format: Annotated[int, AfterValidator(_known_format)] = FORMAT
    title: Title
    language: Language = "en"
    languages: tuple[Language, ...] = ()
    packages: tuple[Annotated[str, AfterValidator(_package_name)], ...] | None = None
    restricted: tuple[str, ...] = ()
    variants: int = Field(default=100, ge=1, le=1000)
    topics: dict[Annotated[str, AfterValidator(topic_name)], tuple[AssignmentName, ...]]
    assignments: dict[AssignmentName, AssignmentSettings] = Field(default_factory=dict)
    limits: Limits = Limits()
    diagnosis: bool = True  # whether failures that no known mistake accounts for are explained

    @model_validator(mode="after")
    def _problems_alone_ask_no_code(self) -> Self:
        """An assignment that no topic lists is made of the problems that it names."""
        listed = {name for names in self.topics.values() for name in names}
        for name, assignment in self.assignments.items():
            if name not in listed and assignment.code is None:
                self.assignments[name] = assignment.model_copy(update={"code": False})
        return self

    @model_validator(mode="after")
    def _default_language_is_offered(self) -> Self:
        if self.languages and self.language not in self.languages:
            raise ValueError(f"`language` is {self.language!r}, which `languages` does not list")
        return self
