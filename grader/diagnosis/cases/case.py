"""The calls that a diagnosis may use, each with its right result. None of them is secret."""

import copy
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from grader.checks.compare import ATOL, RTOL, Mismatch, assert_close
from grader.diagnosis.cases.callbacks import unavailable
from grader.diagnosis.cases.scripts import perform
from grader.diagnosis.cases.values import flattened, is_finite, leaves
from grader.records.plain import decode, encode
from grader.records.topic import Words

# The first cases are the probes: known mistakes and intermediate values are recorded for them.
PROBES = 8
FEWEST_FRESH = 3  # cases besides the public ones that have to confirm a repair


@dataclass(eq=False)
class Case:
    """One call of an exercise, and what the reference solution returns."""

    arguments: str  # `plain.encode([args, kwargs])`
    result: str  # encoded too
    rtol: float = RTOL
    atol: float = ATOL
    one_answer: bool = True  # otherwise only its check can say that another result is wrong
    public: bool = False
    operation: str = "call"  # or a script: see `scripts`
    check: str = ""  # the check that made the call, or "" for a variation
    seed: str = ""
    callbacks: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # by their labels
    is_graded: bool = False  # it holds no data, but grading makes this very call: never show it

    @cached_property
    def args_and_kwargs(self) -> Any:
        """The positional and the keyword arguments. Do not change them."""

        def callback(_type_name: str, label: str) -> Callable[..., Any]:
            return self.callbacks.get(label, unavailable)

        return decode(self.arguments.encode(), callback, text_arrays=True)

    def with_values(self, values: Sequence[Any]) -> "Case":
        """A variation with other arguments. Its `result` is still this case's."""
        args, kwargs = self.args_and_kwargs
        named = dict(zip(kwargs, values[len(args) :], strict=True))
        arguments = encode_arguments(values[: len(args)], named, self.callbacks)
        return replace(self, arguments=arguments, public=False, check="", seed="", is_graded=False)

    def run(self, exercise: Any) -> Any:
        """Make this call of a function or class, on copies of the arguments."""
        args, kwargs = self.args_and_kwargs
        if self.operation == "call" and not kwargs:  # a search makes thousands of these
            return exercise(*map(_copied, args))
        named = {key: _copied(value) for key, value in kwargs.items()}
        return perform(self.operation, exercise, *map(_copied, args), **named)

    @cached_property
    def values(self) -> list[Any]:
        """All the arguments, in order."""
        args, kwargs = self.args_and_kwargs
        return [*args, *kwargs.values()]

    @cached_property
    def expected(self) -> Any:
        """The reference's result."""
        return decode(self.result.encode())

    @cached_property
    def numbers(self) -> Any:
        """The numbers in the reference's result, or None if it holds anything else."""
        return flattened(self.expected)

    @cached_property
    def slack(self) -> Any:
        """How far each of those numbers may be missed."""
        return 0 if self.numbers is None else self.atol + self.rtol * np.abs(self.numbers)

    @cached_property
    def size(self) -> int:
        """How many numbers and strings the arguments hold."""
        return sum(getattr(leaf, "size", 1) for leaf in leaves(self.values))

    @cached_property
    def _is_finite(self) -> bool:
        return is_finite(self.numbers)

    @cached_property
    def _expects_floats(self) -> bool:
        is_array = isinstance(self.expected, np.ndarray | float)
        return is_array and np.asarray(self.expected).dtype == float

    def wrong_entries(self, value: Any) -> Any:
        """A mask of a result's wrong numbers, or None if it does not have as many as it should."""
        got = flattened(value)
        if got is None or self.numbers is None or got.size != self.numbers.size:
            return None
        return ~(np.abs(got - self.numbers) <= self.slack)

    def accepts(self, value: Any) -> bool:
        """Whether plain data equals the reference's result, within the check's tolerance."""
        is_wrong = self.wrong_entries(value) if self._is_finite else None
        if is_wrong is not None:  # the usual cases, made quick
            if is_wrong.any():
                return False
            if self._expects_floats and _shape(value) == np.shape(self.expected):
                return True
        try:
            assert_close(value, self.expected, rtol=self.rtol, atol=self.atol)
        except Mismatch:
            return False
        return True

    def row(self) -> dict[str, Any]:
        """The fields that build this case again elsewhere. They do not name a hidden check."""
        names = ["arguments", "result", "rtol", "atol", "one_answer", "public", "operation"]
        if self.public:
            names.append("check")
        return {name: getattr(self, name) for name in names}


class KnownResults(NamedTuple):
    """What a known mistake returns for the probes, or for all cases. None is for an exception."""

    explanation: Words
    neighbour: str  # the other exercise whose known mistake it is, or ""
    results: list[Any]


@dataclass
class Casebook:
    """All that a diagnosis knows of a solution. It holds no code, so it can go into a kit."""

    cases: list[Case] = field(default_factory=list)
    known_results: list[KnownResults] = field(default_factory=list)
    intermediates: str = "[]"  # the reference's intermediate values, encoded
    responses: str = "[]"  # a JSON list of `sensitivity.Response`
    callbacks: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # never stored

    @property
    def probes(self) -> list[Case]:
        """The cases for which known mistakes and intermediate values are recorded."""
        return self.cases[:PROBES]

    @cached_property
    def known_by_probe(self) -> list[str]:
        """For each probe, what all the known mistakes return, encoded."""
        columns = zip(*(one.results for one in self.known_results), strict=True)
        return [encode(list(column)).decode() for column in columns]

    @cached_property
    def known_numbers(self) -> list[Any]:
        """For each known mistake, its numbers on all the probes, or None if they are not that."""
        return [flattened(tuple(one.results[:PROBES])) for one in self.known_results]

    @cached_property
    def rows(self) -> str:
        """The cases as JSON, which is made once for all the students that they are sent to."""
        return json.dumps([case.row() for case in self.cases])

    def stored(self) -> list[Any]:
        """The casebook as JSON data."""
        rows = [case.row() for case in self.cases]
        known = [(words, name, encode(data).decode()) for words, name, data in self.known_results]
        return [rows, known, self.intermediates, self.responses]

    @classmethod
    def from_stored(cls, stored: list[Any], callbacks: Mapping[str, Callable[..., Any]]) -> Self:
        """The casebook that `stored` was called on."""
        rows, known, intermediates, responses = stored
        cases = [Case(**row, callbacks=callbacks) for row in rows]
        known = [KnownResults(words, name, decode(data.encode())) for words, name, data in known]
        return cls(cases, known, intermediates, responses, callbacks)


def encode_arguments(
    args: Sequence[Any], kwargs: dict[str, Any], callbacks: Mapping[str, Any]
) -> str:
    """A case's `arguments`. A function that is not among the callbacks gets no label."""
    labels = {id(callback): label for label, callback in callbacks.items()}
    return encode([tuple(args), kwargs], lambda one: [labels.get(id(one), "")]).decode()


def _shape(value: Any) -> tuple[int, ...] | None:
    return np.shape(value) if isinstance(value, np.ndarray | float) else None


def _copied(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    return value if isinstance(value, float | int | str) else copy.deepcopy(value)
