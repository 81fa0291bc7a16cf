"""What is true of the right results and not of the student's, however many faults there are."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats, is_discrete, is_finite
from grader.diagnosis.cases.variations import PROPERTIES
from grader.i18n import N_, _

_FEWEST_CASES, _FEWEST_EXCEPTIONS = 8, 3
# Each property, with the sentence for a result that lacks it.
_OF_RESULTS: list[tuple[Callable[[Any], Any], str]] = [
    (
        lambda a: np.isin(a, (0, 1)).all(),
        N_("Every right result holds only 0 and 1, and yours holds other values."),
    ),
    (
        PROPERTIES["signs"],
        N_("Every right result holds only -1 and +1, and yours holds other values."),
    ),
    (
        lambda a: a.ndim and np.allclose(a.sum(axis=-1), 1, atol=1e-3),
        N_("Every right result, or each of its rows, adds up to 1, and yours does not."),
    ),
    (
        lambda a: a.ndim == 2 and len(a) == len(a.T) and np.allclose(a, a.T, atol=1e-5),
        N_("Every right result is symmetric, and yours is not."),
    ),
    (lambda a: a.min() > -1e-6, N_("No right result is negative, and yours sometimes is.")),
    (lambda a: a.max() < 1e-6, N_("No right result is positive, and yours sometimes is.")),
    (lambda a: a.max() < 1 + 1e-6, N_("No right result is above 1, and yours sometimes is.")),
]


def broken_property(results: Sequence[tuple[Case, Any]]) -> list[str]:
    """A sentence on what all the right results have and several of these lack, or none."""
    right: list[Any] = [as_floats(case.expected) for case, _got in results]
    if len(right) < _FEWEST_CASES or not all(one is not None and one.size for one in right):
        return []
    own: list[Any] = [as_floats(got) for _case, got in results]
    pairs = zip(own, right, strict=True)
    alike = [(a, b) for a, b in pairs if is_finite(a) and np.shape(a) == b.shape]
    with_fractions = sum(not is_discrete(b) for _a, b in alike)
    if all(is_discrete(a) for a, _b in alike) and with_fractions > len(right) / 2:
        return [_("Your results are all whole numbers, and the right ones have fractions.")]
    for holds, sentence in _OF_RESULTS:
        if all(map(holds, right)) and sum(not holds(a) for a, _b in alike) >= _FEWEST_EXCEPTIONS:
            return [_(sentence)]
    return []
