"""Running one check once, and keeping every call that it made."""

import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import numpy as np

from grader.checks.compare import Mismatch
from grader.records.calls import Call, Fault, Reply, Student
from grader.records.plain import decode, encode
from grader.records.results import Outcome
from grader.records.seeds import stable_hash
from grader.records.topic import Check, Exercise


@dataclass
class Trial:
    """One run of one check: the calls that it made, their replies and how it ended."""

    check: Check
    calls: list[Call] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    # An AssertionError is the student's failure; any other exception is the check's own.
    error: Exception | None = None
    source: int | None = None  # which call returned the very value that failed a comparison

    @property
    def fault(self) -> Fault | None:
        """Why the last call gave no value, or None if it gave one."""
        return self.replies[-1].fault if self.replies else None

    @property
    def outcome(self) -> Outcome:
        """Whether the check passed and, if not, in what way it failed."""
        if self.fault:
            return self.fault.outcome
        if self.error is None:
            # A check that never called the student's code is no evidence that it is right.
            return Outcome.PASSED if self.calls else Outcome.GRADER_ERROR
        return Outcome.WRONG if isinstance(self.error, AssertionError) else Outcome.GRADER_ERROR


class TrustedFunction:
    """One of the course's own functions, standing in for a student."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def answer(self, call: Call) -> Reply:
        """Call the function in this process, and report an exception as a crash."""
        try:
            return Reply(decode(_evaluate(self.function, call.arguments)))
        except Exception as error:
            kind = next(c.__name__ for c in type(error).__mro__ if c.__module__ == "builtins")
            return Reply(fault=Fault(Outcome.CRASHED, kind, str(error), exception=kind))


class _NoValue(BaseException):
    """Ends a check at a call that gave no value. A check's `except Exception` cannot hide it."""


def run_check(exercise: Exercise, check: Check, student: Student, seed: str) -> Trial:
    """Run a check on a student's code. `seed` decides a hidden check's random inputs."""
    trial, sources = _run(exercise, check, student.answer, seed)
    if len(sources) > 1:
        # Python shares one object for True or a small integer, so several calls seem to have
        # returned the failing value. Replaying the check with a separate object for each reply
        # shows which call it was. If that fails too, the last of them is the likeliest.
        replies = (
            Reply(np.array(r.value)) if isinstance(r.value, int) else r for r in trial.replies
        )
        _replay, found = _run(exercise, check, lambda _call: next(replies), seed)
        sources = found or sources
    trial.source = sources[-1] if sources else None
    return trial


def _run(
    exercise: Exercise, check: Check, answer: Callable[[Call], Reply], seed: str
) -> tuple[Trial, list[int]]:
    """The trial, and the calls that may have returned the value that failed a comparison."""
    trial = Trial(check)

    def call_student(*args: Any, **kwargs: Any) -> Any:
        call = Call(exercise.topic, exercise.name, encode([args, kwargs]), exercise.restricted)
        reply = answer(call)
        trial.calls.append(call)
        trial.replies.append(reply)
        if reply.fault:
            raise _NoValue
        return reply.value

    def call_reference(*args: Any, **kwargs: Any) -> Any:
        try:
            return reference_value(exercise, encode([args, kwargs]))
        except AssertionError as error:
            raise RuntimeError("the reference solution failed an assertion") from error

    offered: dict[str, Any] = {"student": call_student}
    wanted = _signature(check.run).parameters
    if "reference" in wanted:
        offered["reference"] = call_reference
    if "rng" in wanted:
        # Public inputs are the same for everyone, and say nothing about the secret.
        names = ("" if check.public else seed, exercise.topic, check.name)
        offered["rng"] = np.random.default_rng(stable_hash(*names))
    try:
        with np.errstate(all="ignore"):
            check.run(**offered)
    except _NoValue:
        pass
    except Exception as error:
        if type(error).__module__ in ("bdb", "_pytest.outcomes"):  # someone quit the debugger
            raise
        trial.error = error
    compared = trial.error.actual if isinstance(trial.error, Mismatch) else trial
    return trial, [i for i, reply in enumerate(trial.replies) if reply.value is compared]


def reference_value(exercise: Exercise, arguments: bytes) -> Any:
    """What the reference solution returns for these encoded arguments."""
    return decode(_evaluate_cached(exercise.reference, arguments))


def _evaluate(function: Callable[..., Any], arguments: bytes) -> bytes:
    args, kwargs = decode(arguments)
    with warnings.catch_warnings(action="ignore"):
        return encode(function(*args, **kwargs))


# Every student gets the same inputs, so the reference answers each of them once.
_evaluate_cached = lru_cache(maxsize=4096)(_evaluate)
_signature = cache(inspect.signature)
