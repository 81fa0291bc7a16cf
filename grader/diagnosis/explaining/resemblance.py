"""Known mistakes that the judge cannot name: two at once, or one from a neighbouring exercise."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from types import FunctionType
from typing import Any

import numpy as np

from grader.checks.trial import TrustedFunction, run_check
from grader.diagnosis.cases.case import PROBES, Casebook, KnownResults, close, numbers
from grader.i18n import _, say
from grader.records.results import Outcome
from grader.records.topic import Exercise, Words

_FEWEST_CASES = 3


def known_mistakes(casebook: Casebook, results: Sequence[Any], *, pairs: bool = False) -> list[str]:
    """The sentences of the one mistake, or else the one pair of them, that gives these results."""
    got = _joined(results[:PROBES])
    right = _joined([case.expected for case in casebook.cases[:PROBES]])
    wrong = [
        case
        for case, one in zip(casebook.cases[:PROBES], results, strict=False)
        if not case.accepts(one)
    ]
    if got is None or len(wrong) < _FEWEST_CASES or len(set(got)) < _FEWEST_CASES:
        return []
    known = [(one, _joined(one.results)) for one in casebook.known_results]
    alike = [(one, found) for one, found in known if found is not None and found.size == got.size]
    same = [one for one, found in alike if close(got, found)]
    if same:
        return [_sentence(same[0])] if len(same) == 1 else []
    if not pairs or right is None or right.size != got.size:
        return []
    # Mistakes in two terms of a sum add up, and mistakes in two factors multiply.
    both = [
        (first, second)
        for (first, a), (second, b) in combinations(alike, 2)
        if close(got + right, a + b) or (right.all() and close(got, a * b / right))
        if not close(a, b)
    ]
    return list(map(_sentence, both[0])) if len(both) == 1 else []


def _sentence(known: KnownResults) -> str:
    advice = say(known.explanation)
    if not known.neighbour:
        return advice
    lead = _("This looks like a mistake that is known from `{name}`:", name=known.neighbour)
    return f"{lead} {advice}"


def _joined(results: Sequence[Any]) -> Any:
    found = numbers(tuple(results))
    return found if found is not None and np.isfinite(found).all() else None


def wrong_versions(
    exercise: Exercise, neighbours: Sequence[Exercise], *, for_kit: bool
) -> Iterator[tuple[Words, str, Any]]:
    """Each known mistake's explanation, its exercise if another, and the solution with it."""
    for owner in dict.fromkeys([exercise, *neighbours]):
        for mistake in owner.mistakes:
            function: Any = mistake.behaviour
            if owner is not exercise:
                function = _with_helper(exercise.reference, owner.reference, function)
            # A mistake that only hidden checks catch would reveal what they test.
            if function and not (for_kit and _passes_in_public(owner, mistake.behaviour)):
                yield mistake.explanation, "" if owner is exercise else owner.name, function


def _passes_in_public(exercise: Exercise, function: Any) -> bool:
    checks = (check for check in exercise.checks if check.public)
    trials = (run_check(exercise, check, TrustedFunction(function), "") for check in checks)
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
