"""Testing a topic's checks: the solution must pass, and stubs, junk and known mistakes must not."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np

from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.checks.verdict import Verdict
from grader.course.course import Course
from grader.course.decorators import error_at_function
from grader.course.stubs import stub_file
from grader.course.topics import public_check_fault
from grader.errors import CourseError
from grader.records.calls import Call, Code, Reply
from grader.records.plain import Opaque
from grader.records.results import Outcome
from grader.records.topic import Exercise, Mistake, Topic
from grader.runner.runner import Runner

# Return values that no check may accept or crash on.
JUNK: Any = (
    None,
    "0.4",
    float("nan"),
    Opaque("object"),
    [[1.0], [2.0, 3.0]],
    np.zeros((3, 5, 7)),
    {},
)


def judges(count: int) -> list[Judge]:
    """Return `count` judges with fixed seeds, so that verifying always gives the same result."""
    return [Judge(f"verify {seed}") for seed in range(count)]


def judge_source(judge: Judge, topic: Topic, source: str) -> list[Verdict]:
    """The verdicts on a file handed in as `<topic>.py`."""
    code = Code({topic.name: source}, given=topic.given.modules)
    with closing(Runner(code, [e.name for e in topic.exercises])) as runner:
        return judge.verdicts(topic.exercises, runner)


def code_faults(course: Course, topic: Topic, seeds: int) -> Iterator[CourseError]:
    """Yield the faults in a topic's solution, stubs, checks and known mistakes."""
    path = course.root / "solutions" / topic.name / "solution.py"
    panel = judges(seeds)
    for judge in panel:
        for verdict in judge_source(judge, topic, path.read_text("utf-8-sig")):
            if verdict.outcome is not Outcome.PASSED:
                yield _solution_fault(verdict)
                return
    for verdict in judge_source(panel[0], topic, stub_file(topic)):
        if verdict.outcome is not Outcome.UNATTEMPTED:
            cause = f"the stub of `{verdict.exercise.name}` is {verdict.outcome}."
            fix = "Leave something for the student to write, which a check then reaches."
            yield CourseError.at(path, None, cause, fix)
    for exercise in topic.exercises:
        if fault := public_check_fault(exercise):
            yield fault
        yield from _junk_faults(exercise, panel[0])
        public = replace(exercise, checks=tuple(c for c in exercise.checks if c.public))
        for mistake in exercise.mistakes:
            faults = (mistake_fault(judge, exercise, mistake) for judge in panel)
            fault = next(filter(None, faults), None) or _public_fault(panel[0], public, mistake)
            if fault:
                yield fault


def _solution_fault(verdict: Verdict) -> CourseError:
    lines = verdict.lines(reveal=True)
    assert verdict.trial and verdict.exercise.reference
    check = verdict.trial.check
    if verdict.outcome is Outcome.GRADER_ERROR:
        return error_at_function(check.run, "breaks on the solution.", lines[-1])
    cause = f"fails `{check.name}` as a submission ({verdict.outcome})."
    where = [f"At {verdict.place}."] if verdict.place else []
    return error_at_function(verdict.exercise.reference, cause, "\n".join([*lines, *where]))


def mistake_fault(judge: Judge, exercise: Exercise, mistake: Mistake) -> CourseError | None:
    """Return a fault unless the checks both catch and recognise the known mistake."""
    assert callable(mistake.behaviour)
    verdict = judge.verdict(exercise, TrustedFunction(mistake.behaviour))
    if verdict.outcome is Outcome.PASSED:
        cause = f"passes every check of `{exercise.name}` (seed {judge.seed!r})."
        fix = "Add a check with an input that exposes it."
    elif verdict.outcome is Outcome.GRADER_ERROR:
        cause = "crashes a check."
        fix = verdict.lines(reveal=True)[-1]
    elif verdict.mistake is mistake:
        return None
    elif verdict.trial and (fault := verdict.trial.fault):
        cause = f"raises {fault.cause}: {fault.quote}"
        fix = "It must return a wrong value on some check."
    else:
        cause = f"is caught but not recognised (seed {judge.seed!r})."
        fix = (
            "It must be repeatable, return a wrong value on some check (not only raise), "
            "and answer differently from the other mistakes before each check stops."
        )
    return error_at_function(mistake.behaviour, cause, fix)


def _public_fault(judge: Judge, public: Exercise, mistake: Mistake) -> CourseError | None:
    """Return a fault if the public checks, which are all that a handout has, misname a mistake."""
    assert callable(mistake.behaviour)
    verdict = judge.verdict(public, TrustedFunction(mistake.behaviour))
    if verdict.outcome is Outcome.WRONG and verdict.mistake is not mistake:
        cause = "looks like another mistake on the public checks."
        return error_at_function(
            mistake.behaviour, cause, "Add a public check on which they differ."
        )
    return None


class _Spoiled(TrustedFunction):
    """The reference, with each plain result passed through `spoil`. Objects stay as they are."""

    def __init__(self, reference: Any, spoil: Any) -> None:
        super().__init__(reference)
        self._spoil = spoil
        self.has_spoiled = False

    def answer(self, call: Call) -> Reply:
        right = super().answer(call)  # a fault, if the check feeds a spoiled result back in
        if call.operation == "get" and not right.fault:  # the attribute comes in a tuple
            return Reply(tuple(map(self._spoiled, right.value)))
        return Reply(self._spoiled(right.value))

    def _spoiled(self, value: Any) -> Any:
        entries = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(entry, Opaque) for entry in entries):
            return value
        self.has_spoiled = True
        return self._spoil(value)


def _filled(value: Any, filler: float) -> Any:
    if isinstance(value, tuple | list):
        return type(value)(_filled(entry, filler) for entry in value)
    if isinstance(value, dict):
        return {name: _filled(entry, filler) for name, entry in value.items()}
    return np.full(value.shape, filler) if isinstance(value, np.ndarray) else filler


def _junk_faults(exercise: Exercise, judge: Judge) -> Iterator[CourseError]:
    """Yield a fault if the checks accept a junk result, or crash on one.

    A crash would turn a student's wrong answer into a grader error.
    """
    spoilers: dict[str, Any] = {f"returns {junk!r:.20}": lambda _, v=junk: v for junk in JUNK}
    for filler in (float("nan"), float("inf"), 1e308, 0.0, -1.0):
        spoilers[f"fills its result with {filler}"] = lambda value, v=filler: _filled(value, v)
    for what, spoil in spoilers.items():
        student = _Spoiled(exercise.reference, spoil)
        outcomes = set()
        for check in exercise.checks:
            verdict = judge.verdict(replace(exercise, checks=(check,), mistakes=()), student)
            outcomes.add(verdict.outcome)
            if verdict.outcome is Outcome.GRADER_ERROR:
                fix = "Pass results through as_array, as_tuple or assert_close before using them."
                error = verdict.lines(reveal=True)[-1]
                yield error_at_function(
                    check.run, f"crashes on a function that {what}: {error}", fix
                )
                return
        if outcomes == {Outcome.PASSED} and exercise.reference and student.has_spoiled:
            fix = "Add a check that compares its result. For tiny values, give assert_close atol=0."
            yield error_at_function(
                exercise.reference, f"earns its marks for a function that {what}.", fix
            )
            return
