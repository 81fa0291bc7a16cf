"""Finding wrong code that passes at home and then loses marks, or whose marks are a matter of luck.

These are remarks and not faults: the course still grades, and an author may mean it so.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from grader.authoring.verify.code import judges
from grader.checks.trial import mistake_trial
from grader.checks.verdict import Verdict
from grader.course.decorators import error_at_function
from grader.errors import CourseError
from grader.records.results import Outcome
from grader.records.topic import Exercise, Mistake, Topic

# Only code that passes the public checks is tried on this many seeds. Those checks use just one.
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
        remarks += _withheld_constants(topic, exercise)
        for mistake in exercise.mistakes if exercise.public_checks else ():
            at_home = (mistake_trial(exercise, c, mistake, "") for c in exercise.public_checks)
            failed = [trial for trial in at_home if trial.outcome is not Outcome.PASSED]
            caught += bool(failed)
            # Failing a check that has no points of its own scores 0, whatever the hidden ones say.
            if all(trial.check.points for trial in failed):
                remarks += _remarks(exercise, mistake, passes_in_public=not failed)
    return Surprises(caught, tuple(remarks))


def _withheld_constants(topic: Topic, exercise: Exercise) -> Iterator[CourseError]:
    defined = vars(sys.modules[exercise.reference.__module__])
    for name in dict.fromkeys(re.findall(r"\b[A-Z][A-Z\d_]+\b", " ".join(exercise.doc.values()))):
        if name in defined and not callable(defined[name]) and name not in topic.imports:
            cause = f"names `{name}` in its docstring, and students do not get that."
            yield error_at_function(
                exercise.reference, cause, "To give it, end its line `# given`."
            )


def _remarks(
    exercise: Exercise, mistake: Mistake, *, passes_in_public: bool
) -> Iterator[CourseError]:
    verdicts = [
        Verdict.of(exercise, [mistake_trial(exercise, c, mistake, j.seed) for c in exercise.checks])
        for j in judges(SEEDS)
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
