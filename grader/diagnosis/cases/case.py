"""The calls that a diagnosis may use, each with its right result. None of them is secret."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from grader.checks.compare import ATOL, RTOL, Mismatch, assert_close
from grader.diagnosis.cases.callbacks import unavailable
from grader.diagnosis.cases.scripts import perform
from grader.records.plain import decode, encode, is_pandas
from grader.records.topic import Words

Vector = NDArray[np.float64]
# Known mistakes and intermediate values are recorded for this many cases, from the first.
PROBES = 8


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

    @cached_property
    def given(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The positional and the keyword arguments. Do not change them."""
        args, kwargs = decode(self.arguments.encode(), self._callback, text_arrays=True)
        return args, kwargs

    def _callback(self, _type_name: str, label: str) -> Callable[..., Any]:
        return self.callbacks.get(label, unavailable)

    def with_values(self, values: Sequence[Any]) -> "Case":
        """A variation with other arguments. Its `result` is still this case's."""
        args, kwargs = self.given
        named = dict(zip(kwargs, values[len(args) :], strict=True))
        arguments = encode_arguments(values[: len(args)], named, self.callbacks)
        return replace(self, arguments=arguments, public=False, check="", seed="")

    def run(self, exercise: Any) -> Any:
        """Make this call of a function or class, on copies of the arguments."""
        args, kwargs = self.given
        named = {key: _copied(value) for key, value in kwargs.items()}
        return perform(self.operation, exercise, *map(_copied, args), **named)

    @cached_property
    def values(self) -> list[Any]:
        """All the arguments, in order."""
        return [*self.given[0], *self.given[1].values()]

    @cached_property
    def expected(self) -> Any:
        """The reference's result."""
        return decode(self.result.encode())

    @cached_property
    def vector(self) -> Any:
        """The numbers in the reference's result, or None if it holds anything else."""
        return numbers(self.expected)

    @cached_property
    def slack(self) -> Any:
        """How far each of those numbers may be missed."""
        return 0 if self.vector is None else self.atol + self.rtol * np.abs(self.vector)

    @cached_property
    def size(self) -> int:
        """How many numbers and strings the arguments hold."""
        return sum(getattr(leaf, "size", 1) for leaf in leaves(self.values))

    @cached_property
    def _is_plain(self) -> bool:
        is_real = isinstance(self.expected, np.ndarray | float) and self.vector is not None
        return (
            is_real
            and np.asarray(self.expected).dtype == float
            and np.isfinite(self.expected).all()
        )

    def accepts(self, value: Any) -> bool:
        """Whether plain data equals the reference's result, within the check's tolerance."""
        if self._is_plain and isinstance(value, np.ndarray | float):
            found = as_floats(value)  # the usual case, decided in a fifth of the time
            if found is not None and found.shape == np.shape(self.expected):
                return bool((np.abs(found.ravel() - self.vector) <= self.slack).all())
        try:
            assert_close(value, self.expected, rtol=self.rtol, atol=self.atol)
        except Mismatch:
            return False
        return True

    def row(self) -> dict[str, Any]:
        """The fields that build this case again elsewhere. They do not name a hidden check."""
        names = ("arguments", "result", "rtol", "atol", "one_answer", "public", "operation")
        return {name: getattr(self, name) for name in (*names, *["check"] * self.public)}


class KnownResults(NamedTuple):
    """What a known mistake returns for each probe. None stands for an exception."""

    explanation: Words
    neighbour: str  # the other exercise whose known mistake it is, or ""
    results: list[Any]


@dataclass
class Casebook:
    """All that a diagnosis knows of an exercise's solution. It holds no code, so a kit has it."""

    cases: list[Case] = field(default_factory=list)
    known_results: list[KnownResults] = field(default_factory=list)
    intermediates: str = "[]"  # the reference's intermediate values, encoded
    responses: Sequence[Any] = ()  # see `sensitivity.Response`
    callbacks: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # never stored

    @cached_property
    def known_by_probe(self) -> list[str]:
        """For each probe, what all the known mistakes return, encoded."""
        columns = zip(*(one.results for one in self.known_results), strict=True)
        return [encode(list(column)).decode() for column in columns]

    def stored(self) -> list[Any]:
        """The casebook as JSON data."""
        known_results = [(*one[:2], encode(one.results).decode()) for one in self.known_results]
        return [
            [case.row() for case in self.cases],
            known_results,
            self.intermediates,
            self.responses,
        ]

    @classmethod
    def from_stored(cls, stored: list[Any], callbacks: Mapping[str, Callable[..., Any]]) -> Self:
        """The casebook that `stored` was called on."""
        rows, known_results, intermediates, responses = stored
        known = [
            KnownResults(words, name, decode(data.encode())) for words, name, data in known_results
        ]
        return cls(
            [Case(**row, callbacks=callbacks) for row in rows],
            known,
            intermediates,
            responses,
            callbacks,
        )


def encode_arguments(
    args: Sequence[Any], kwargs: dict[str, Any], callbacks: Mapping[str, Any]
) -> str:
    """A case's `arguments`. A function that is not among the callbacks gets no label."""
    labels = {id(callback): label for label, callback in callbacks.items()}
    return encode([tuple(args), kwargs], lambda one: [labels.get(id(one), "")]).decode()


def _copied(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    return value if isinstance(value, float | int | str) else copy.deepcopy(value)


def leaves(value: Any) -> Iterator[Any]:
    """The arrays, numbers and strings inside nested containers and tables."""
    if isinstance(value, dict):
        value = [*value.keys(), *value.values()]
    elif is_pandas(value):
        value = [np.asarray(one).tolist() for one in (value, *getattr(value, "axes", ()))]
    if isinstance(value, list | tuple):
        for entry in value:
            yield from leaves(entry)
    else:
        yield value


def numbers(value: Any) -> Vector | None:
    """All the numbers of a result in one flat array, or None if it holds anything else."""
    if isinstance(value, tuple) and value:
        parts = [numbers(part) for part in value]
        found = [part for part in parts if part is not None]
        return np.concatenate(found) if len(found) == len(parts) else None
    array = as_floats(value)
    return None if array is None else array.ravel()


def as_floats(value: Any) -> Vector | None:
    """A number, an array or nested lists of numbers as an array of floats, or else None."""
    if not isinstance(value, np.ndarray | np.generic | float | int | list):
        return None
    try:
        array = np.asarray(value)
    except Exception:  # uneven rows, or a student's own objects
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def close(first: Any, second: Any) -> bool:
    """Whether two arrays have one shape and nearly the same finite numbers."""
    if first is None or second is None or first.shape != second.shape:
        return False
    return bool((np.abs(first - second) < 1e-9 + 1e-6 * np.abs(second)).all())
