"""Finding the mutants of a reference solution that its checks let through."""

import math
import warnings
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pydantic import RootModel

from grader.authoring.verify.code import judges
from grader.authoring.verify.mutations import Mutant, mutants_of
from grader.authoring.verify.surprises import SEEDS
from grader.checks.trial import TrustedFunction, run_check
from grader.course.course import Course
from grader.course.tomlfile import read_toml
from grader.errors import CourseError
from grader.records.calls import TopicLimits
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
    hidden_only: tuple[str, ...]  # caught, but not by a public check
    by_luck: dict[str, int]  # on how many seeds each passes, of those that pass on only some
    faults: tuple[CourseError, ...]


class _Run(NamedTuple):
    """How a mutant's first failed check ended, if there is one."""

    outcome: Outcome
    in_public: bool = False  # whether that check is public


def tally_mutants(course: Course, topic: Topic) -> Tally:
    """Run the checks on every mutant of the topic's solution, and count the outcomes."""
    folder = course.folder(topic.name)
    path = folder / "equivalent.toml"
    recorded = read_toml(path, RootModel[dict[str, str]]).root if path.is_file() else {}
    source = (folder / "solution.py").read_text("utf-8-sig")
    limits = topic.exercises[0].limits or course.settings.limits
    watchdog = Watchdog(folder, TopicLimits(limits.cpu_seconds, math.inf, limits.memory_mb))
    outcomes, hidden_only, by_luck = [], [], {}
    first_seed, *other_seeds = (judge.seed for judge in judges(SEEDS))
    for mutant in mutants_of(source):
        run = partial(_run_mutant, topic, mutant, watchdog)
        first = run(first_seed)
        outcomes.append((mutant.name, first.outcome))
        # A helper's mutant may fail one exercise's hidden check before another's public one.
        if first.in_public or run(first_seed, public_only=True).in_public:
            continue
        if first.outcome is not Outcome.PASSED:
            hidden_only.append(mutant.name)
        if first.outcome is not Outcome.TIMED_OUT:  # or each seed might take the whole limit
            passes = sum(r.outcome is Outcome.PASSED for r in (first, *map(run, other_seeds)))
            if 0 < passes < SEEDS:
                by_luck[mutant.name] = passes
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
    equivalent = len(passed) - len(survivors)
    return Tally(
        by_value, by_crash, equivalent, survivors, tuple(hidden_only), by_luck, tuple(faults)
    )


def _run_mutant(
    topic: Topic, mutant: Mutant, watchdog: Watchdog, seed: str, *, public_only: bool = False
) -> _Run:
    # A dataclass looks its module up by name.
    namespace: dict[str, Any] = {"__name__": topic.exercises[0].reference.__module__}
    try:
        with warnings.catch_warnings(action="ignore"), topic.given.in_reach(), watchdog.timing():
            exec(compile(mutant.source, watchdog.folder / "<mutant>", "exec"), namespace)
    except (Exception, TimeUp):  # a top-level statement called what was changed
        return _Run(Outcome.CRASHED, in_public=True)
    # An exercise must be caught by its own checks; a helper, by those of any that calls it.
    own = [exercise for exercise in topic.exercises if exercise.name == mutant.function]
    for exercise in own or topic.exercises:
        function = TrustedFunction(namespace[exercise.name])
        for check in exercise.public_checks if public_only else exercise.checks:
            try:
                with watchdog.timing():
                    outcome = run_check(exercise, check, function, seed).outcome
            except TimeUp:
                outcome = Outcome.TIMED_OUT
            if outcome is not Outcome.PASSED:
                return _Run(outcome, check.public)
    return _Run(Outcome.PASSED)
