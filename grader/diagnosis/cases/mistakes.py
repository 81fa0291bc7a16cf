"""The wrong versions of a solution whose results a casebook records."""

from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import Any

from grader.checks.trial import mistake_trial
from grader.records.results import Outcome
from grader.records.topic import Exercise, Mistake, Words


def wrong_versions(
    exercise: Exercise, neighbours: Sequence[Exercise], *, for_kit: bool
) -> Iterator[tuple[Words, str, Any]]:
    """For each known mistake: its explanation, the neighbour that it is from or "", and its code.

    For a neighbour's mistake, that code is the solution with the mistake in the helper it calls.
    """
    for owner in dict.fromkeys([exercise, *neighbours]):
        for mistake in owner.mistakes:
            function: Any = mistake.behaviour
            if owner is not exercise:
                function = _with_helper(exercise.reference, owner.reference, function)
            # A mistake that only hidden checks catch would reveal what they test.
            if function and not (for_kit and _passes_in_public(owner, mistake)):
                yield mistake.explanation, "" if owner is exercise else owner.name, function


def _passes_in_public(exercise: Exercise, mistake: Mistake) -> bool:
    trials = (mistake_trial(exercise, check, mistake, "") for check in exercise.public_checks)
    return all(trial.outcome is Outcome.PASSED for trial in trials)


def _with_helper(reference: Any, helper: Any, wrong: Any) -> Callable[..., Any] | None:
    """The solution with a wrong version of a function that it calls, or None if it calls none."""
    if not isinstance(reference, FunctionType):
        return None
    home = reference.__globals__
    names, reached = dict(home), [reference]
    for function in reached:
        for name in function.__code__.co_names:
            found = home.get(name)
            if found is helper:
                names[name] = wrong
            elif getattr(found, "__globals__", None) is home and found not in reached:
                reached.append(home[name])
                names[name] = _rebound(home[name], names)
    return _rebound(reference, names) if any(one is wrong for one in names.values()) else None


def _rebound(function: FunctionType, names: dict[str, Any]) -> FunctionType:
    return FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
