"""Running one check once, and keeping every call that it made."""

import itertools
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from grader.checks.blame import suspects
from grader.checks.compare import Mismatch
from grader.checks.handles import MissingAttribute, NoValue
from grader.checks.reference import Reference
from grader.checks.session import Session
from grader.checks.tiers import Measured
from grader.i18n import _
from grader.records.calls import Call, Fault, Reply, Student
from grader.records.results import Outcome
from grader.records.seeds import stable_hash
from grader.records.topic import Check, Exercise, Mistake
from grader.runner.calling import Callee
from grader.runner.exceptions import builtin_name, is_interruption

_MOST_RUNS = 3  # of a check whose worker is lost by no fault of the call
_MOST_PASSES = 8  # that are remembered for one check
_trial_numbers = itertools.count(1)
_PLAIN_ATTRIBUTES = {name for kind in (np.ndarray, list, dict, float, str) for name in dir(kind)}


@dataclass
class Trial:
    """One run of one check: the calls that it made, their replies and how it ended."""

    check: Check
    calls: list[Call] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    # An AssertionError is the student's failure; any other exception is the check's own.
    error: Exception | None = None
    source: int | None = None  # which call returned the very value that failed a comparison
    suspects: list[int] = field(default_factory=list)  # or else, the calls that it came from
    measured: Measured | None = None

    @property
    def quoted(self) -> list[int]:
        """The calls that feedback shows."""
        return [self.source] if self.source is not None else self.suspects[-3:] or [-1]

    @property
    def fault(self) -> Fault | None:
        """Why the last call gave no value, or None if it gave one."""
        return self.replies[-1].fault if self.replies else None

    @property
    def outcome(self) -> Outcome:
        """Whether the check passed and, if not, in what way it failed."""
        if self.fault:
            return self.fault.outcome
        if self.measured and self.calls and self.measured.earned < self.check.points:
            return Outcome.WRONG
        if self.error is None:
            # A check that never called the student's code is no evidence that it is right.
            return Outcome.PASSED if self.calls else Outcome.GRADER_ERROR
        return Outcome.WRONG if isinstance(self.error, AssertionError) else Outcome.GRADER_ERROR

    @property
    def earned(self) -> float:
        """How many of the check's own points were earned."""
        if self.measured:
            return self.measured.earned
        return self.check.points if self.outcome is Outcome.PASSED else 0


class TrustedFunction:
    """One of the course's own functions or classes, standing in for a student."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._callee = Callee()

    def answer(self, call: Call) -> Reply:
        """Make the call in this process, and report an exception as a crash."""
        try:
            with warnings.catch_warnings(action="ignore"):
                result = self._callee.evaluate(self.function, call, call.call_back)
            assert isinstance(result, bytes)
            return call.reply(result)
        except Exception as error:
            kind = builtin_name(error)
            return Reply(fault=Fault(Outcome.CRASHED, kind, str(error), exception=kind))


def run_check(
    exercise: Exercise, check: Check, student: Student, seed: str, passes: list[Trial] | None = None
) -> Trial:
    """Run a check on a student's code. `seed` decides a hidden check's random inputs.

    `passes` collects trials of this check and seed that passed. A check does the same thing on
    the same replies, so code that replies byte for byte as one of them did needs no judging.
    """
    number = passes[0].calls[0].trial if passes else next(_trial_numbers)
    with np.errstate(all="ignore"), exercise.given.in_reach():  # the student may be in this process
        known, made = _repeat_passes(passes or [], student)
    if known:
        return known

    def answer(call: Call) -> Reply:
        # The student's code may keep a state, so it is not asked again what it has just answered.
        if made and made[0][0].request == call.request:
            reply = made.pop(0)[1]
            return call.reply(reply.encoded) if reply.encoded else reply
        made.clear()
        return student.answer(call)

    for _run_count in range(_MOST_RUNS):
        trial, sources = _run(exercise, check, answer, seed, number)
        if not (trial.fault and trial.fault.try_again):
            break
    if any(call.link and call.link.has_state for call in trial.calls):  # so it cannot be replayed
        trial.source = sources[-1] if sources else None
    elif trial.outcome is not Outcome.PASSED:
        _find_calls_at_fault(trial, sources, partial(_replay, exercise, check, seed))
    elif passes is not None and len(passes) < _MOST_PASSES:
        pairs = zip(trial.calls, trial.replies, strict=True)
        if all(reply.encoded for reply in trial.replies):
            passes.append(replace(trial, calls=[replace(c, link=None, likely=r) for c, r in pairs]))
    return trial


def _find_calls_at_fault(
    trial: Trial, sources: list[int], replay: Callable[[list[Reply]], tuple[Trial, list[int]]]
) -> None:
    """Set a failed trial's `source`, or else its `suspects`."""
    if len(sources) > 1:
        # Python shares one object for True or a small integer, so several calls seem to have
        # returned the failing value. Replaying the check with a separate object for each reply
        # shows which call it was. If that fails too, the last of them is the likeliest.
        separate = [
            Reply(np.array(r.value)) if isinstance(r.value, int) else r for r in trial.replies
        ]
        sources = replay(separate)[1] or sources
    if sources:
        trial.source = sources[-1]
    elif isinstance(trial.error, AssertionError) and len(trial.calls) > 1:
        trial.suspects = suspects(trial.replies, trial.error, lambda some: replay(some)[0].error)


def mistake_trial(exercise: Exercise, check: Check, mistake: Mistake, seed: str) -> Trial:
    """The run of a check on a known mistake's code. It is made once, and then remembered."""
    return _remembered(exercise, check, mistake.behaviour, seed if check.is_seeded else "")


@lru_cache(maxsize=4096)
def _remembered(exercise: Exercise, check: Check, function: Callable[..., Any], seed: str) -> Trial:
    return run_check(exercise, check, TrustedFunction(function), seed)


def _replay(
    exercise: Exercise, check: Check, seed: str, replies: list[Reply]
) -> tuple[Trial, list[int]]:
    """Run a check on these replies. If it asks for more of them, it ends with no error."""
    remaining, ended = iter(replies), Reply(fault=Fault(Outcome.CRASHED, ""))
    return _run(exercise, check, lambda _call: next(remaining, ended), seed, 0)


def _repeat_passes(
    passes: list[Trial], student: Student
) -> tuple[Trial | None, list[tuple[Call, Reply]]]:
    """Make the calls of trials that passed, for as long as the replies are those of one of them.

    Returns the trial that matched to its end, if one did, and the calls that were made.
    """
    made: list[tuple[Call, Reply]] = []
    while passes:
        step = len(made)
        if step == len(passes[0].calls):
            return passes[0], made
        call = passes[0].calls[step]
        reply = student.answer(call)
        made.append((call, reply))
        passes = [
            one
            for one in passes
            if len(one.calls) > step
            and one.replies[step].encoded == reply.encoded
            and one.calls[step].arguments == call.arguments
        ]
    return None, made


def _run(
    exercise: Exercise, check: Check, answer: Callable[[Call], Reply], seed: str, number: int
) -> tuple[Trial, list[int]]:
    """The trial, and the calls that may have returned the value that failed a comparison."""
    session = Session(exercise, answer, public=check.public, number=number)
    trial = Trial(check, session.calls, session.replies)
    # A function is offered without its attributes: a library that it is passed to would read them.
    is_class = exercise.signature.startswith("class")
    offered: dict[str, Any] = {"student": session.student if is_class else session.student.__call__}
    if "reference" in check.parameters:
        offered["reference"] = exercise.reference if is_class else Reference(exercise.reference)
    if "rng" in check.parameters:
        # Public inputs are the same for everyone, and say nothing about the secret.
        names = ("" if check.public else seed, exercise.topic, check.name)
        offered["rng"] = np.random.default_rng(stable_hash(*names))
    try:
        with np.errstate(all="ignore"), exercise.given.in_reach(), suppress(NoValue):
            check.run(**offered)
    except Measured as measured:
        if measured.most == check.points:
            trial.measured = measured
        else:
            trial.error = ValueError(f"give the check its best tier's `points={measured.most:g}`")
    except Exception as error:
        if is_interruption(error):
            raise
        trial.error = _wanted_an_object(error, trial) or error
    compared = trial.error.actual if isinstance(trial.error, Mismatch) else trial
    return trial, [i for i, reply in enumerate(trial.replies) if reply.value is compared]


def _wanted_an_object(error: Exception, trial: Trial) -> Mismatch | None:
    """The student's failure, where the check took a plain result for an object or a function."""
    for value in (reply.value for reply in reversed(trial.replies)):
        name = error.name if type(error) is AttributeError and error.obj is value else None
        if name and (value is None or name not in _PLAIN_ATTRIBUTES):
            return MissingAttribute(value, name)
        is_uncallable = str(error).endswith(f"{type(value).__name__}' object is not callable")
        if type(error) is TypeError and is_uncallable:
            return Mismatch(value, _("It should return a function."))
    return None
