"""Whether two answers agree, and how a wrong number is related to the right one."""

import math
from collections.abc import Callable
from functools import partial
from operator import mul

from grader.problems.typed import show_reading
from grader.records.questions import Answer


def entries(answer: Answer) -> tuple[float, ...]:
    """The numbers in an answer: none, if it is options."""
    listed = answer if isinstance(answer, tuple) else (answer,)
    return tuple(entry for entry in listed if not isinstance(entry, str))


def allowed_error(target: float, tolerance: float) -> float:
    """The tolerance plus a margin for float error: 46 - 45.8 comes to a little over 0.2."""
    return tolerance + 1e-12 * max(1000, abs(target))


def agree(given: Answer, target: Answer, tolerance: float) -> bool:
    """Whether two answers name the same options, or have numbers within `tolerance`."""
    ours, theirs = entries(given), entries(target)
    if not ours or len(ours) != len(theirs):
        return given == target
    pairs = zip(ours, theirs, strict=True)
    return all(math.isfinite(b) and abs(a - b) <= allowed_error(b, tolerance) for a, b in pairs)


def coarsely_rounded(given: Answer, target: Answer, tolerance: float) -> bool:
    """Whether `given` is `target` rounded to too few places.

    An entry that rounding moved by more than a tenth of its value counts as simply wrong.
    """

    def rounded(value: float, exact: float) -> bool:
        places = next((n for n in range(4) if math.isclose(value, round(value, n))), 4)
        allowed = max(tolerance, min(0.5 / 10**places, abs(exact) / 10))
        return abs(value - exact) <= allowed_error(exact, allowed)

    return bool(entries(given)) and all(map(rounded, entries(given), entries(target)))


_RELATIONS: dict[str, Callable[[float], float]] = {
    **{f"key × {n:g}": partial(mul, n) for n in (0, -1, 2, 0.5, -2, -0.5, 10, 0.1, 100)},
    "1 / key": lambda key: 1 / key if key else math.inf,
    "key²": lambda key: key * key,
    "√key": lambda key: math.sqrt(abs(key)),
    "1 - key": lambda key: 1 - key,
    "key + 1": lambda key: key + 1,
    "key - 1": lambda key: key - 1,
    "|key|": abs,
}


def relation_to_key(given: Answer, key: Answer, tolerance: float) -> str:
    """Describe a wrong answer by its relation to the key, such as `key × 2`.

    Students who made the same error get the same description, though their numbers differ.
    """
    values, keys = entries(given), entries(key)
    for name, relation in _RELATIONS.items():
        if agree(values, tuple(map(relation, keys)), tolerance):
            return name
    if agree(tuple(sorted(values)), tuple(sorted(keys)), tolerance):
        return "the key's entries in another order"
    largest = max(range(len(keys)), key=lambda index: abs(keys[index]))
    ratio = values[largest] / keys[largest] if keys[largest] else 0
    if ratio and agree(values, tuple(ratio * entry for entry in keys), 2 * tolerance):
        return f"key × {ratio:.3g}"
    return show_reading(given)
