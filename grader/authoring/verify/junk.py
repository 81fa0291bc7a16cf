"""Giving the checks junk in place of results. They must neither accept it nor crash on it.

A crash would turn a student's wrong answer into a grader error.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf, nan
from typing import Any

import numpy as np

from grader.checks.trial import TrustedFunction, run_check
from grader.checks.verdict import Verdict
from grader.course.decorators import error_at_function
from grader.errors import CourseError
from grader.records.calls import Call, Reply
from grader.records.plain import Opaque, is_pandas
from grader.records.results import Outcome
from grader.records.topic import Exercise

_JUNK: dict[str, Any] = {
    "None": None,
    "the text '0.4'": "0.4",
    "nan": nan,
    "an object": Opaque("object"),
    "rows of uneven length": [[1.0], [2.0, 3.0]],
    "an array of another shape": np.zeros((3, 5, 7)),
    "an empty dict": {},
}
_RELABELS = "gives its table other labels"  # which a check may rightly ignore
_HOW_TO_GUARD = (
    "Compare with assert_close, not `==`. Pass a result through as_array, as_tuple or as_frame, "
    "or assert its type, before using it."
)


def junk_faults(exercise: Exercise, seed: str) -> Iterator[CourseError]:
    """Yield a fault for each kind of junk that an exercise's checks accept or crash on."""
    assert exercise.reference
    # Each is given a right result, and returns junk.
    spoilers: dict[str, Any] = {f"returns {k}": lambda _, v=junk: v for k, junk in _JUNK.items()}
    for filler in (nan, inf, 1e308, 0.0, -1.0):
        spoilers[f"fills its result with {filler}"] = partial(_each, partial(_filled, filler))
    spoilers[_RELABELS] = partial(_each, _relabelled)
    student = _Spoiled(exercise.reference)
    for what, spoil in spoilers.items():
        student.spoil = spoil
        if what == _RELABELS and not student.has_tables:
            return
        trials = [run_check(exercise, check, student, seed) for check in exercise.checks]
        for trial in trials:
            if trial.outcome is Outcome.GRADER_ERROR:
                error = Verdict.of(exercise, [trial]).lines(reveal=True)[-1]
                cause = f"crashes on a function that {what}."
                yield error_at_function(trial.check.run, cause, f"{error}\n{_HOW_TO_GUARD}")
        passes = all(trial.outcome is Outcome.PASSED for trial in trials)
        if passes and student.has_spoiled and what != _RELABELS:
            cause = f"earns its marks for a function that {what}."
            fix = "Add a check that compares its result. For tiny values, give assert_close atol=0."
            yield error_at_function(exercise.reference, cause, fix)


class _Spoiled(TrustedFunction):
    """The reference, with each plain result passed through `spoil`. Objects stay as they are."""

    spoil: Callable[[Any], Any]
    has_spoiled = has_tables = False

    def __init__(self, reference: Callable[..., Any]) -> None:
        super().__init__(reference)
        self._results: dict[tuple[str, bytes], bytes] = {}  # of calls that involve no object

    def answer(self, call: Call) -> Reply:
        assert call.link
        key = (call.operation, call.arguments)
        if key in self._results and not call.link.has_state:
            right = call.reply(self._results[key])
        else:
            right = super().answer(call)  # a fault, if the check feeds a spoiled result back in
            if right.encoded and not call.link.has_state:
                self._results[key] = right.encoded
        self.has_tables |= b'{"pandas":' in (right.encoded or b"")
        if call.operation == "get" and not right.fault:  # the attribute comes in a tuple
            return Reply(tuple(map(self._spoiled, right.value)))
        return Reply(self._spoiled(right.value))

    def _spoiled(self, value: Any) -> Any:
        entries = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(entry, Opaque) for entry in entries):
            return value
        self.has_spoiled = True
        return self.spoil(value)


def _each(change: Callable[[Any], Any], value: Any) -> Any:
    """`value` with `change` made to whatever its lists, tuples and dicts hold."""
    if isinstance(value, tuple | list):
        return type(value)(_each(change, entry) for entry in value)
    if isinstance(value, dict):
        return {name: _each(change, entry) for name, entry in value.items()}
    return change(value)


def _filled(filler: float, value: Any) -> Any:
    if _is_table(value):
        return type(value)(filler, *value.axes)
    return np.full(value.shape, filler) if isinstance(value, np.ndarray) else filler


def _relabelled(value: Any) -> Any:
    for axis, labels in enumerate(value.axes if _is_table(value) else ()):
        value = value.set_axis([f"other {n}" for n in range(len(labels))], axis=axis)
    return value


def _is_table(value: Any) -> bool:
    return is_pandas(value) and hasattr(value, "axes")
