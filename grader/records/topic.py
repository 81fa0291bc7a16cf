"""A topic's exercises, with their checks, known mistakes and words."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from grader.records.calls import Reply, TopicLimits
from grader.records.given import NOTHING_GIVEN, Given

Words = Mapping[str, str]  # by language; read with `i18n.say`
Trace = Mapping[str, list[Reply]]  # by check: the replies to its calls, up to its first failure


@dataclass(frozen=True, eq=False)
class Check:
    """A function that calls an exercise and asserts something about the result."""

    name: str
    label: Words
    public: bool
    run: Callable[..., None]  # takes any of `student`, `reference` and `rng`
    points: float = 0  # with none, it has to pass before any points are earned

    @cached_property
    def parameters(self) -> set[str]:
        """The names of what the check takes."""
        return set(inspect.signature(self.run).parameters)

    @property
    def is_seeded(self) -> bool:
        """Whether the course's secret decides its inputs."""
        return not self.public and "rng" in self.parameters


@dataclass(frozen=True)
class Mistake:
    """A known wrong version of an exercise, with the explanation that a student reads."""

    name: str
    explanation: Words
    # The wrong implementation. A handout has only the trace that it leaves on the public checks.
    behaviour: Callable[..., Any] | Trace


class Piece(NamedTuple):
    """Some lines of an exercise's source, and whether its stub has them."""

    # Of a "docstring", `text` is the name of what it describes. A "solution" is left for the
    # student to write. A "helper" is a member of a class, of which the stub shows no trace.
    kind: Literal["shown", "docstring", "solution", "helper"]
    text: str
    indent: str = ""


@dataclass(frozen=True, eq=False)
class Exercise:
    """One function or class that a student writes, with all that is needed to grade it."""

    topic: str
    name: str
    points: float
    signature: str  # from `def` or `class` to the colon, as in the solution
    doc: Words
    hints: Mapping[str, tuple[str, ...]]
    checks: tuple[Check, ...]  # the public ones first
    mistakes: tuple[Mistake, ...]
    reference: Callable[..., Any] | None  # None in a handout
    restricted: tuple[str, ...]
    messages: Mapping[str, Mapping[str, str]]  # by language: translations of assertion messages
    given: Given = NOTHING_GIVEN
    limits: TopicLimits | None = None  # None where the course's apply
    pieces: tuple[Piece, ...] = ()  # its source, in order; empty in a handout
    method_docs: Mapping[str, Words] = field(default_factory=dict)  # by `Class.method`

    @property
    def docs(self) -> dict[str, Words]:
        """Its own docstring and those of its methods, by name."""
        return {self.name: self.doc, **self.method_docs}

    @cached_property
    def parameters(self) -> list[str]:
        """The names of a function's positional parameters. A class has none."""
        definition = ast.parse(f"{self.signature} ...").body[0]
        arguments = definition.args.args if isinstance(definition, ast.FunctionDef) else []
        return [argument.arg for argument in arguments]

    @property
    def public_checks(self) -> list[Check]:
        """The checks that students get."""
        return [check for check in self.checks if check.public]


@dataclass(frozen=True, eq=False)
class Topic:
    """The exercises that share one file, and the text that introduces them."""

    name: str
    title: Words
    explanation: Words
    imports: str  # the imports and constants that the stubs need
    exercises: tuple[Exercise, ...]  # none in a topic that has only problems
    restricted: tuple[str, ...]
    problem_order: tuple[str, ...] = ()
    given: Given = NOTHING_GIVEN

    def exercise(self, name: str) -> Exercise:
        """The exercise of this name, which the topic must have."""
        return next(exercise for exercise in self.exercises if exercise.name == name)
