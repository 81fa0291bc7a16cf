"""A problem with its numbers filled in and its words in one language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, Literal

Kind = Literal["number", "vector", "choice", "choices", "written"]
# A number, a vector's entries, an option's letter, or the letters of several in order. For a
# written part, what a marker should look for.
Answer = float | tuple[float, ...] | str | tuple[str, ...]


@dataclass(frozen=True)
class Variant:
    """One set of numbers and options for a problem, which is all that a release stores."""

    params: Mapping[str, Any]  # JSON data
    # For each part that has options, those shown, in order: names, or numbers.
    options: Mapping[str, list[Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class WrongAnswer:
    """The answer that a known mistake leads to, with its explanation."""

    name: str
    value: Answer
    explanation: str  # plain text


@dataclass(frozen=True)
class Option:
    """One option of a multiple-choice part."""

    letter: str
    text: str  # Markdown with $maths$
    # Plain text: why this option is true or false. May be empty.
    explanation: str = ""


@dataclass(frozen=True)
class Part:
    """One thing that a question asks, with its key and its known wrong answers."""

    name: str
    label: str  # `1b`, or `4` for a problem's only part
    kind: Kind
    prompt: str  # Markdown with $maths$
    # Plain text to show after the prompt: the form of answer wanted, then `precision`.
    instruction: str
    precision: str  # such as "Round to 3 decimal places."; empty for options
    answer: Answer
    tolerance: float  # absolute and inclusive; 0 for options
    places: int | None  # None where the exact value is wanted
    points: float
    options: tuple[Option, ...] = ()
    mistakes: tuple[WrongAnswer, ...] = ()
    # The earlier parts that this one is worked from, by name.
    uses: tuple[str, ...] = ()
    # Given a student's own values for `uses`: the answer that follows from them, and what each
    # known wrong formula would give. None where nothing follows, as after a division by zero.
    follow: Callable[[Mapping[str, Answer]], tuple[Answer, list[WrongAnswer]] | None] | None = None


@dataclass(frozen=True)
class Question:
    """A variant of a problem, put into words in one language."""

    topic: str  # empty for a written question of course.toml, which is no topic's problem
    name: str
    number: int
    variant: Variant
    title: str  # plain text
    statement: str  # Markdown with $maths$
    parts: tuple[Part, ...]  # those whose answers are typed, and marked by their keys
    solution: str  # Markdown with $maths$
    # Draws on matplotlib axes; the flag is true in a worked solution. Its labels are symbols, so
    # one figure serves every language.
    figure: Callable[[Any, bool], None] | None = None
    written: tuple[Part, ...] = ()  # those that a person marks

    @property
    def asked(self) -> list[Part]:
        """All the parts, in the order of a sheet."""
        return sorted((*self.parts, *self.written), key=lambda part: part.label)

    @property
    def points(self) -> float:
        """What the whole question is worth."""
        return sum(part.points for part in self.asked)

    @property
    def label(self) -> str:
        """What the question is called on a sheet: a problem's number, or else its name."""
        return str(self.number) if self.topic else self.name


def part_labels(number: int, parts: Sequence[str]) -> dict[str, str]:
    """Each part's label by its name: `1a`, `1b` and so on, or `1` for a problem's only part."""
    if len(parts) == 1:
        return {parts[0]: str(number)}
    return {name: f"{number}{ascii_lowercase[i]}" for i, name in enumerate(parts)}
