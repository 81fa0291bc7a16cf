"""Finding the mutants of a reference solution that its checks let through."""

import math
import warnings
from dataclasses import dataclass
from typing import Any

from pydantic import RootModel

from grader.authoring.verify.mutations import Mutant, mutants_of
from grader.checks.trial import TrustedFunction, run_check
from grader.course.course import Course
from grader.course.tomlfile import read_toml
from grader.errors import CourseError
from grader.records.results import Outcome
from grader.records.topic import Topic
from grader.runner.exceptions import TimeUp
from grader.runner.watchdog import Watchdog


@dataclass(frozen=True)
class Tally:
    """How a topic's mutants fared against its checks."""

    by_value: int  # caught because they returned something wrong
    by_crash: int  # caught because they raised or never ended
    equivalent: int
    survivors: tuple[str, ...]
    faults: tuple[CourseError, ...]


def tally_mutants(course: Course, topic: Topic) -> Tally:
    """Run the checks on every mutant of the topic's solution, and count the outcomes."""
    folder = course.root / "solutions" / topic.name
    path = folder / "equivalent.toml"
    recorded = read_toml(path, RootModel[dict[str, str]]).root if path.is_file() else {}
    source = (folder / "solution.py").read_text("utf-8-sig")
    limits = topic.exercises[0].limits or course.settings.limits
    watchdog = Watchdog(folder, limits.cpu_seconds, math.inf)
    outcomes = [
        (mutant.name, _mutant_outcome(topic, mutant, watchdog)) for mutant in mutants_of(source)
    ]
    passed = [name for name, outcome in outcomes if outcome is Outcome.PASSED]
    faults = [
        CourseError.at(path, None, f"no surviving mutant is called {name!r}.", "Remove the entry.")
        for name in recorded.keys() - set(passed)
    ] + [
        CourseError.at(folder, None, f"a check crashes on {name!r}.", "Make it fail instead.")
        for name, outcome in outcomes
        if outcome is Outcome.GRADER_ERROR
    ]
    survivors = tuple(name for name in passed if not recorded.get(name))
    by_value = sum(outcome is Outcome.WRONG for _name, outcome in outcomes)
    by_crash = len(outcomes) - len(passed) - by_value
    return Tally(by_value, by_crash, len(passed) - len(survivors), survivors, tuple(faults))


def _mutant_outcome(topic: Topic, mutant: Mutant, watchdog: Watchdog) -> Outcome:
    # A dataclass looks its module up by name.
    namespace: dict[str, Any] = {"__name__": topic.exercises[0].reference.__module__}
    try:
        with warnings.catch_warnings(action="ignore"), topic.given.in_reach(), watchdog.timing():
            exec(compile(mutant.source, watchdog.folder / "<mutant>", "exec"), namespace)
    except (Exception, TimeUp):  # a top-level statement called what was changed
        return Outcome.CRASHED
    # An exercise must be caught by its own checks; a helper, by those of any that calls it.
    own = [exercise for exercise in topic.exercises if exercise.name == mutant.function]
    try:
        for exercise in own or topic.exercises:
            function = TrustedFunction(namespace[exercise.name])
            for check in exercise.checks:
                with watchdog.timing():
                    outcome = run_check(exercise, check, function, "verify 0").outcome
                if outcome is not Outcome.PASSED:
                    return outcome
    except TimeUp:
        return Outcome.TIMED_OUT
    return Outcome.PASSED
