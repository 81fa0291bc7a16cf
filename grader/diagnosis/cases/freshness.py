"""Telling the numbers that a hidden check draws at random from those that it keeps secret.

A check is run with a seed that grading never uses. Its arguments may still hold data that it wrote
out or loaded, perhaps shuffled, sampled or scaled. So it is run again with every real-valued draw
nudged: a number that was made from draws moves a little, and any other number does not.
"""

from collections import Counter
from collections.abc import Callable, Collection
from datetime import date
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats, entries

_NUDGE = 1e-6
_REAL_DRAWS = (
    "beta chisquare dirichlet exponential gamma laplace logistic lognormal multivariate_normal "
    "normal random standard_exponential standard_normal standard_t triangular uniform"
)
_WHOLE_DRAWS = "binomial geometric integers multinomial poisson"
SMALL = 12  # a whole number up to this, such as an index or a degree, is no data by itself


class NudgedGenerator(np.random.Generator):
    """Draws as an ordinary generator does, with each real number a little smaller."""

    def __init__(self, seed: int) -> None:
        super().__init__(np.random.PCG64(seed))
        self.whole_draws: set[bytes] = set()
        for name in _REAL_DRAWS.split():
            setattr(self, name, self._wrapped(name, lambda drawn: drawn * (1 - _NUDGE)))
        for name in _WHOLE_DRAWS.split():
            setattr(self, name, self._wrapped(name, self._remember))

    def _wrapped(self, name: str, change: Callable[[Any], Any]) -> Callable[..., Any]:
        draw = getattr(super(), name)
        return lambda *args, **kwargs: change(draw(*args, **kwargs))

    def _remember(self, drawn: Any) -> Any:
        self.whole_draws.add(np.asarray(drawn, float).tobytes())
        return drawn


def is_fresh(
    value: Any, nudged: Any, redrawn: Any, whole_draws: set[bytes], public: Collection[Any]
) -> bool:
    """Whether an argument gives away nothing of a hidden check's own data.

    `nudged` is the same argument from the nudged run, and `redrawn` the same from another seed.
    `public` are all the entries that public checks pass.
    """

    def is_no_secret(entry: Any) -> bool:
        return entry in (0, 1, -1) or entry in public

    if callable(value):
        return value in public
    own, other = entries(value), entries(redrawn)
    if own == other:  # it was written out or loaded
        return len(set(own)) <= 1 and all(map(is_no_secret, own))
    array = as_floats(value)
    if array is not None:
        if array.tobytes() in whole_draws or (isinstance(value, int) and abs(value) <= SMALL):
            return True
        if array.ndim == 1 and sorted(own) == list(range(len(own))):  # an order
            return True
        if len(set(own)) > 3 and _is_same_pattern(array, as_floats(redrawn)):
            return False
    if len(set(own)) > 3 and Counter(own) == Counter(other):  # only shuffled
        return False
    moved = entries(nudged)
    return len(moved) == len(own) and all(
        is_no_secret(one) or _has_moved(one, after) for one, after in zip(own, moved, strict=True)
    )


def _has_moved(before: Any, after: Any) -> bool:
    """Whether the nudge moved a number by about its own size.

    A far smaller move shows a fixed number with noise added, and a far larger one a choice
    among fixed numbers.
    """
    if not (isinstance(before, float) and isinstance(after, float)):
        return False
    return _NUDGE / 100 * abs(before) < abs(after - before) < _NUDGE * 1000 * abs(before)


def _is_same_pattern(array: Any, other: Any) -> Any:
    """Whether two seeds give one fixed table, at most shifted, scaled or slightly blurred."""
    return np.shape(other) == array.shape and abs(np.corrcoef(array.flat, other.flat)[0, 1]) > 0.99


def may_be_handed_out(case: Case) -> bool:
    """Whether a kit may have it. Where few inputs are possible, the results are the answer."""
    is_one_of_many = case.size >= 3 or any(map(_is_one_of_many, entries(case.values)))
    return case.size > 0 and (case.public or is_one_of_many)


def _is_one_of_many(entry: Any) -> bool:
    if isinstance(entry, int | float):
        return bool(entry % 1 or abs(entry) > 1000)
    return len(entry) >= 3 if isinstance(entry, str) else isinstance(entry, date)
