"""Drawing variants, and rejecting those on which a wrong method would earn the marks."""

import itertools
import json
import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from grader.course.decorators import MAX_PLACES, error_at_function
from grader.errors import CourseError
from grader.problems.asking import ask
from grader.problems.closeness import agree
from grader.problems.formulas import Formula
from grader.problems.keys import as_numbers, key, true_options, wrong_answers, wrong_values
from grader.problems.numbers import SHOWN_PLACES, fixed
from grader.problems.problem import Problem
from grader.records.questions import Answer, Variant
from grader.records.seeds import stable_hash

MOST_REDRAWS = 2000
# A wrong answer stays this many tolerances from the key, so that it fails even when rounded.
KEY_GAP = 4
# Two wrong answers stay this far apart, so that feedback names the right one.
MISTAKE_GAP = 2
NUMERIC_OPTIONS = 4
PRACTICE_SHARE = 6  # one variant in this many


class RejectedVariant(Exception):
    """A draw is unfair, for the reason in the message, and is made again."""


def draw_variant(problem: Problem, *seed: object, rejected: Counter[str] | None = None) -> Variant:
    """Draw from `seed` until a variant is fair. `rejected` counts the redraws, by reason."""
    rng = np.random.default_rng(stable_hash(*seed, problem.topic, problem.name))
    reasons: Counter[str] = Counter()
    for _attempt in range(MOST_REDRAWS):
        try:
            variant = _fair_variant(problem, _draw_numbers(problem, rng), rng)
        except RejectedVariant as reason:
            reasons[str(reason)] += 1
        else:
            if rejected is not None:
                rejected.update(reasons)
            return variant
    commonest = reasons.most_common(1)[0][0]
    cause = f"{problem} gave no fair variant in {MOST_REDRAWS} draws. Most often, {commonest}."
    raise CourseError.at(problem.path, None, cause, "Widen the draw, or ask for more places.")


def draw_for_practice(problem: Problem, *seed: object) -> Variant | None:
    """A fair variant that practice may show, if one is found.

    Numbers that a release may draw are dropped at once, since testing for fairness is slow.
    """
    rng = np.random.default_rng(stable_hash(*seed, problem.topic, problem.name))
    for _attempt in range(MOST_REDRAWS * PRACTICE_SHARE):
        with suppress(RejectedVariant):
            params = _draw_numbers(problem, rng)
            if suits_practice(problem, Variant(params)):
                return _fair_variant(problem, params, rng)
    draw_variant(problem, *seed)  # raises if no variant at all is fair
    return None


def draw_pool(problem: Problem, size: int, *seed: object) -> tuple[Variant, ...]:
    """`size` distinct variants, or as many as a small problem has."""
    tries = 5 * size
    pool = _distinct(problem, size, tries, seed, practice=False)
    # A problem may have so few variants that all of them are set aside for practice.
    return pool or (draw_variant(problem, *seed, tries - 1),)


def draw_practice_pool(problem: Problem, size: int, *seed: object) -> tuple[Variant, ...]:
    """Up to `size` variants whose numbers no release can have.

    A concept question has no numbers to set aside, so it gets an ordinary pool.
    """
    if not problem.is_numeric:
        return draw_pool(problem, size, *seed)
    if pool := _distinct(problem, size, size + 20 * PRACTICE_SHARE, seed, practice=True):
        return pool
    cause = f"{problem} has too few variants to keep any for practice."
    raise CourseError.at(problem.path, None, cause, "Widen the draw.")


def _distinct(
    problem: Problem, size: int, tries: int, seed: tuple[object, ...], *, practice: bool
) -> tuple[Variant, ...]:
    pool: dict[str, Variant] = {}
    for index in range(tries):
        variant = draw_variant(problem, *seed, index)
        if kept_for_practice(problem, variant) == practice:
            pool.setdefault(json.dumps([variant.params, variant.options]), variant)
        if len(pool) == size:
            break
    return tuple(pool.values())


def kept_for_practice(problem: Problem, variant: Variant) -> bool:
    """Whether a variant is set aside for practice.

    No release draws these numbers, so a practice page cannot give away a later release's key.
    """
    return problem.is_numeric and stable_hash(str(problem), variant.params) % PRACTICE_SHARE == 0


def suits_practice(problem: Problem, variant: Variant) -> bool:
    """Whether a variant is set aside for practice, or else the problem has no numbers to hide."""
    return kept_for_practice(problem, variant) or not problem.is_numeric


def _draw_numbers(problem: Problem, rng: np.random.Generator) -> dict[str, Any]:
    with problem.modules.reporting_errors(problem.path):
        drawn = problem.draw(rng)
    if drawn is None:
        raise RejectedVariant("`draw` returned None")
    if not isinstance(drawn, dict):
        raise error_at_function(
            problem.draw, f"returned {drawn!r}.", "Return a dict, or None to draw again."
        )
    return {name: _as_shown(problem, name, value) for name, value in drawn.items()}


def _fair_variant(problem: Problem, params: dict[str, Any], rng: np.random.Generator) -> Variant:
    values = problem.work(params)
    options: dict[str, list[Any]] = {}
    keys: dict[str, Answer] = {}
    for formula in problem.typed:
        if formula.tag.options:
            options[formula.name] = _named_options(formula, values, rng)
        elif formula.tag.kind == "choice":
            options[formula.name] = _numeric_options(problem, formula, values, rng)
        keys[formula.name] = _fair_key(problem, formula, values, options.get(formula.name, []))
    _require_distinct_keys(problem, keys)
    variant = Variant(params, options)
    if not options:
        return variant
    for language in problem.course.languages:
        for part in ask(problem, variant, language).parts:
            if len({option.text for option in part.options}) < len(part.options):
                raise RejectedVariant(f"two options of `{part.name}` look alike")
    return variant


def _as_shown(problem: Problem, name: str, value: Any) -> Any:
    """JSON data with no more decimals than are printed, so the key uses the numbers as shown."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_as_shown(problem, name, entry) for entry in value]
    if isinstance(value, float):
        # A deliberately tiny number, such as 1e-10, has few digits. A rounding error has many.
        meant = 0 < abs(value) <= 1e-9 and math.isclose(value, float(f"{value:.3g}"))
        if meant or not abs(value - round(value, SHOWN_PLACES)) <= 1e-9:
            fix = f"Round it to at most {SHOWN_PLACES} decimals."
            raise error_at_function(problem.draw, f"gave `{name}` the value {value}.", fix)
        return round(value, SHOWN_PLACES) + 0.0
    if not isinstance(value, int | str):
        fix = "Draw numbers, text, and lists or arrays of them."
        raise error_at_function(problem.draw, f"gave `{name}` the value {value!r}.", fix)
    return value


def _named_options(
    formula: Formula, values: Mapping[str, Any], rng: np.random.Generator
) -> list[str]:
    tag = formula.tag
    true = true_options(formula, formula.function, values[formula.name])
    false = [name for name in tag.options if name not in true]
    if tag.kind == "choice":
        count = min((tag.show or len(tag.options)) - 1, len(false))
        shown = [*rng.permutation(true)[:1], *rng.permutation(false)[:count]]
    else:
        shown = list(rng.permutation(tag.options)[: tag.show])
    if set(shown).isdisjoint(true) or set(shown).isdisjoint(false):
        raise RejectedVariant(f"the options of `{formula.name}` are all true or all false")
    ordered = [name for name in tag.options if name in shown]
    return [str(name) for name in (rng.permutation(ordered) if tag.shuffle else ordered)]


def _numeric_options(
    problem: Problem, formula: Formula, values: Mapping[str, Any], rng: np.random.Generator
) -> list[float]:
    tag = formula.tag
    found = wrong_values(problem, formula, values)
    wrong = [float(as_numbers(function, value, 0)) for function, value in found.items()]
    right = float(as_numbers(formula.function, values[formula.name], 0))
    numbers = [right, *rng.permutation([value for value in wrong if np.isfinite(value)])]
    if len(numbers) < 2 or not np.isfinite(right):
        raise RejectedVariant(f"`{formula.name}` has too few options")
    if np.diff(np.sort(numbers)).min() <= KEY_GAP * tag.tolerance:
        raise RejectedVariant(f"two options of `{formula.name}` look alike")
    shown = rng.permutation(numbers[: tag.show or NUMERIC_OPTIONS])
    return [float(fixed(value, tag.places or 0)) for value in shown]


def _fair_key(
    problem: Problem, formula: Formula, values: Mapping[str, Any], shown: list[Any]
) -> Answer:
    tag, name = formula.tag, formula.name
    answer = key(formula, values, shown)
    if answer is None:
        raise RejectedVariant(f"`{name}` has no answer")
    if not shown:
        numbers = np.asarray(answer, dtype=float)
        if np.abs(numbers).max(initial=0) <= KEY_GAP * tag.tolerance:
            raise RejectedVariant(f"0 is too near the key of `{name}`")
        exact = tag.places is None and tag.within is None
        if exact and np.abs(numbers - numbers.round(MAX_PLACES)).max() > 1e-9:
            raise RejectedVariant(
                f"the exact value of `{name}` has more than {MAX_PLACES} decimals"
            )
    wrong = wrong_answers(problem, formula, values, shown)
    for mistake, value in wrong.items():
        if agree(value, answer, KEY_GAP * tag.tolerance):
            raise RejectedVariant(f"`{mistake}` would pass `{name}`")
    for first, second in itertools.combinations(wrong, 2):
        if agree(wrong[first], wrong[second], MISTAKE_GAP * tag.tolerance):
            raise RejectedVariant(f"`{first}` and `{second}` cannot be told apart")
    return answer


def _require_distinct_keys(problem: Problem, keys: Mapping[str, Answer]) -> None:
    """Reject a variant where one answer, copied, would earn the marks of two parts."""
    typed = [part for part in problem.parts if part.tag.kind in ("number", "vector")]
    for first, second in itertools.combinations(typed, 2):
        gap = first.tag.tolerance + second.tag.tolerance
        if not second.tag.may_repeat and agree(keys[first.name], keys[second.name], gap):
            raise RejectedVariant(
                f"`{second.name}` repeats the key of `{first.name}` without may_repeat"
            )
