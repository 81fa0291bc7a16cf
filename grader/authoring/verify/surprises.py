"""Finding wrong code that passes at home and then loses marks, or whose marks are a matter of luck.

These are remarks and not faults: the course still grades, and an author may mean it so.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.authoring.verify.code import judges
from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.course.decorators import error_at_function
from grader.errors import CourseError
from grader.records.results import Outcome
from grader.records.topic import Exercise, Mistake, Topic

# Only code that gets past the public checks is tried on so many, since theirs is a fixed seed.
SEEDS = 20


@dataclass(frozen=True)
class Surprises:
    """How a topic's known mistakes fare against its public checks, and from seed to seed."""

    caught_in_public: int = 0
    remarks: tuple[CourseError, ...] = ()


def surprises_in(topic: Topic) -> Surprises:
    """Count the known mistakes that public checks catch, and remark on what the seed decides."""
    caught = 0
    remarks: list[CourseError] = []
    for exercise in topic.exercises:
        public = tuple(check for check in exercise.checks if check.public)
        for mistake in exercise.mistakes if public else ():
            assert callable(mistake.behaviour)
            at_home = Judge().verdict(
                replace(exercise, checks=public, mistakes=()), TrustedFunction(mistake.behaviour)
            )
            failed = [trial for trial in at_home.trials if trial.outcome is not Outcome.PASSED]
            caught += bool(failed)
            # Failing a check that has no points of its own scores 0, whatever the hidden ones say.
            if all(trial.check.points for trial in failed):
                remarks += _remarks(exercise, mistake, passes_in_public=not failed)
    return Surprises(caught, tuple(remarks))


def _remarks(
    exercise: Exercise, mistake: Mistake, *, passes_in_public: bool
) -> Iterator[CourseError]:
    assert callable(mistake.behaviour)
    verdicts = [
        judge.verdict(replace(exercise, mistakes=()), TrustedFunction(mistake.behaviour))
        for judge in judges(SEEDS)
    ]
    catching = next((verdict.trial.check for verdict in verdicts if verdict.trial), None)
    if passes_in_public and catching:
        cause = f"is caught only by hidden checks, such as `{catching.name}`."
        fix = "A student who makes it passes at home. Add a public check that shows it."
        yield error_at_function(mistake.behaviour, cause, fix)
    scores = [verdict.score for verdict in verdicts]
    if min(scores) < max(scores):
        cause = (
            f"depends on the seed: it scores {max(scores):g} on {scores.count(max(scores))} "
            f"of {SEEDS} seeds, and as little as {min(scores):g} on the rest."
        )
        fix = "Give a check an input that exposes it whatever is drawn."
        yield error_at_function(mistake.behaviour, cause, fix)
