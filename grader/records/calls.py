"""The one thing that student code can do: answer a call."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from grader.i18n import _
from grader.records.plain import decode
from grader.records.results import Outcome

A_FILE = "a file"
FIRST_CELL = "1"


def is_cell(source: str) -> bool:
    """Whether a key of `Code.sources` is a code cell's number, and not a module's name."""
    return source.isdecimal()


@dataclass(frozen=True)
class Code:
    """Everything runnable that one student handed in."""

    modules: Mapping[str, str] = field(default_factory=dict)  # `margin` -> margin.py's text
    cells: tuple[str, ...] = ()  # a notebook's code cells, in order, as plain Python
    given: Mapping[str, str] = field(default_factory=dict)  # the course's modules, which come first

    @property
    def numbered_cells(self) -> dict[str, str]:
        """The cells by their numbers, from 1."""
        return {str(number): cell for number, cell in enumerate(self.cells, 1)}

    @property
    def sources(self) -> dict[str, str]:
        """The student's own modules by name, and cells by number."""
        return {**self.modules, **self.numbered_cells}

    def texts_of(self, topic: str) -> list[str]:
        """The texts in which a topic's exercises may be defined: its file, and then the cells."""
        return [self.modules.get(topic, ""), *self.cells]

    @property
    def texts(self) -> tuple[str, ...]:
        """The source of every module and cell."""
        return (*self.modules.values(), *self.cells, *self.given.values())


class TopicLimits(NamedTuple):
    """The limits on one call: a topic's own, or on a student's machine the course's."""

    cpu_seconds: float
    wall_seconds: float
    memory_mb: int
    result_mb: float = math.inf


class Link(Protocol):
    """The check's side of a call: what turns references into handles, and runs its callbacks."""

    has_state: bool  # an object or a callback has crossed, so a call cannot simply be repeated

    def resolve(self, type_name: str, kind: str, number: int) -> Any:
        """The value that a reference from the student's side stands for."""

    def add_callback(self, function: Callable[..., Any]) -> int:
        """Let the student's code call this function. Returns the number that it is known by."""

    def call_back(self, request: bytes) -> bytes:
        """Run one of the check's functions for the student's code, and encode how that ended."""


@dataclass(frozen=True)
class Call:
    """A request to run one of a student's functions, or to use an object that one returned."""

    topic: str
    function: str  # the exercise
    arguments: bytes  # `plain.encode([args, kwargs])`, so every callee gets its own copy
    restricted: tuple[str, ...] = ()  # libraries and functions that this call may not use
    operation: str = "call"  # a key of `runner.calling.OPERATIONS`
    target: int | None = None  # the number of an object, or None for the exercise itself
    trial: int = 0  # objects are kept only while this stays the same
    # Earlier exercises that a callback answers for: each one's topic, name and callback number.
    stand_ins: tuple[tuple[str, str, int], ...] = ()
    # These stay on the check's side.
    subject: str = ""  # how feedback names the target, as in `Scaler().fit`
    limits: TopicLimits | None = None
    link: Link | None = field(default=None, compare=False)
    # A classmate's reply to the same call. If this one's bytes are equal, they need no decoding.
    likely: "Reply | None" = field(default=None, compare=False)

    @property
    def call_back(self) -> Callable[[bytes], bytes] | None:
        """What runs the check's functions for code in this process."""
        return self.link.call_back if self.link else None

    def reply(self, encoded: bytes) -> "Reply":
        """The reply that holds this result, with a handle for each object in it."""
        if self.likely and self.likely.encoded == encoded:
            return self.likely
        return Reply(decode(encoded, self.link.resolve if self.link else None), encoded=encoded)

    @property
    def request(self) -> tuple[Any, ...]:
        """The fields that a worker is sent."""
        return (
            self.topic,
            self.function,
            self.arguments,
            self.restricted,
            self.operation,
            self.target,
            self.trial,
            self.stand_ins,
        )


class Place(NamedTuple):
    """A line of a student's code."""

    source: str  # a module's name, or a code cell's number
    line: int = 0  # 0 where only the file is known

    def __str__(self) -> str:
        if is_cell(self.source):
            return _("code cell {cell}, line {line}", cell=self.source, line=self.line or 1)
        return f"{self.source}.py:{self.line}" if self.line else f"{self.source}.py"


@dataclass(frozen=True)
class Fault:
    """Why a call gave no value."""

    outcome: Outcome
    # A sentence of the engine's, translated. Student code has no say in its wording, because
    # it is shown even when the call's arguments are hidden.
    cause: str
    # The student's own text, such as an exception's message. It may quote the arguments.
    quote: str = ""
    # The nearest built-in class, when the function raised.
    exception: str | None = None
    place: Place | None = None
    loading: bool = False  # it happened in a statement outside any function
    # What the student's own machine may have and this one does not: a module, or `A_FILE`.
    lacks: str = ""
    try_again: bool = False  # the worker was lost with its objects, by no fault of this call


@dataclass(frozen=True)
class Reply:
    """The result of a call: a value, or the fault that prevented one."""

    value: Any = None  # as `plain.decode` gives it
    fault: Fault | None = None
    encoded: bytes | None = field(default=None, compare=False)  # the value, as it crossed


class Student(Protocol):
    """Student code, wherever it runs: in this process for pytest, in a worker for a class."""

    def answer(self, call: Call) -> Reply:
        """Run the function that `call` names, and return its value or its fault."""
