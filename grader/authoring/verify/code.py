"""Testing a topic's checks: the solution must pass, and stubs, junk and known mistakes must not."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import cast

from grader.authoring.verify.junk import junk_faults
from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction, mistake_trial
from grader.checks.verdict import Verdict
from grader.course.course import Course
from grader.course.decorators import Function, error_at_function
from grader.course.stubs import stub_file
from grader.course.topics import public_check_fault
from grader.errors import CourseError
from grader.records.calls import Code
from grader.records.results import Outcome
from grader.records.topic import Exercise, Mistake, Topic
from grader.runner.runner import Runner


def judges(count: int) -> list[Judge]:
    """Return `count` judges with fixed seeds, so that verifying always gives the same result."""
    return [Judge(f"verify {seed}") for seed in range(count)]


def judge_source(judge: Judge, topic: Topic, source: str) -> list[Verdict]:
    """The verdicts on a file handed in as `<topic>.py`."""
    code = Code({topic.name: source}, given=topic.given.modules)
    with closing(Runner(code, [e.name for e in topic.exercises])) as runner:
        return judge.verdicts(topic.exercises, runner)


def judge_on_seeds(topic: Topic, source: str, seeds: int) -> Iterator[Verdict]:
    """The verdicts on a file for each seed. A check that no seed affects is run only once."""
    for judge in judges(seeds):
        yield from judge_source(judge, topic, source)
        seeded = [
            replace(e, checks=tuple(c for c in e.checks if c.is_seeded)) for e in topic.exercises
        ]
        topic = replace(topic, exercises=tuple(exercise for exercise in seeded if exercise.checks))


def code_faults(course: Course, topic: Topic, seeds: int) -> Iterator[CourseError]:
    """Yield the faults in a topic's solution, stubs, checks and known mistakes."""
    path = course.folder(topic.name) / "solution.py"
    first, *others = judges(seeds)
    for verdict in judge_on_seeds(topic, path.read_text("utf-8-sig"), seeds):
        if verdict.outcome is not Outcome.PASSED:
            yield _solution_fault(verdict)
            return
    for verdict in judge_source(first, topic, stub_file(topic)):
        if verdict.outcome is not Outcome.UNATTEMPTED:
            cause = f"the stub of `{verdict.exercise.name}` is {verdict.outcome}."
            fix = "Leave something for the student to write, which a check then reaches."
            yield CourseError.at(path, None, cause, fix)
    for exercise in topic.exercises:
        if fault := public_check_fault(exercise):
            yield fault
        yield from islice(junk_faults(exercise, first.seed), 1)
        for mistake in exercise.mistakes:
            # A run of its own, beside the remembered one, shows that the mistake is repeatable.
            verdict = first.verdict(exercise, TrustedFunction(cast(Function, mistake.behaviour)))
            faults = [
                _unrecognised(verdict, mistake, first.seed),
                *(mistake_fault(judge, exercise, mistake) for judge in others),
                _public_fault(exercise, mistake),
            ]
            yield from islice(filter(None, faults), 1)


def _solution_fault(verdict: Verdict) -> CourseError:
    lines = verdict.lines(reveal=True)
    assert verdict.trial
    check = verdict.trial.check
    if verdict.outcome is Outcome.GRADER_ERROR:
        return error_at_function(check.run, "breaks on the solution.", lines[-1])
    cause = f"fails `{check.name}` as a submission ({verdict.outcome})."
    if verdict.place:
        lines.append(f"At {verdict.place}.")
    if "isinstance" in check.run.__code__.co_names:
        lines.append("If `isinstance` is given a student's object, use assert_instance instead.")
    return error_at_function(verdict.exercise.reference, cause, "\n".join(lines))


def mistake_fault(judge: Judge, exercise: Exercise, mistake: Mistake) -> CourseError | None:
    """Return a fault unless the checks both catch and recognise the known mistake."""
    trials = [mistake_trial(exercise, check, mistake, judge.seed) for check in exercise.checks]
    return _unrecognised(judge.conclude(exercise, trials), mistake, judge.seed)


def _unrecognised(verdict: Verdict, mistake: Mistake, seed: str) -> CourseError | None:
    if verdict.outcome is Outcome.PASSED:
        cause = f"passes every check of `{verdict.exercise.name}` (seed {seed!r})."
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
        cause = f"is caught but not recognised (seed {seed!r})."
        fix = (
            "It must be repeatable, return a wrong value on some check (not only raise), "
            "and answer differently from the other mistakes before each check stops."
        )
    return error_at_function(mistake.behaviour, cause, fix)


def _public_fault(exercise: Exercise, mistake: Mistake) -> CourseError | None:
    """Return a fault if the public checks, which are all that a handout has, misname a mistake."""
    trials = [mistake_trial(exercise, check, mistake, "") for check in exercise.public_checks]
    verdict = Judge().conclude(exercise, trials)
    if verdict.outcome is Outcome.WRONG and verdict.mistake is not mistake:
        cause = "looks like another mistake on the public checks."
        return error_at_function(
            mistake.behaviour, cause, "Add a public check on which they differ."
        )
    return None
