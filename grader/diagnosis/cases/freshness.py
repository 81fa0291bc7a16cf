"""Telling the numbers that a hidden check draws at random from those that it keeps secret.

A check is run with a seed that grading never uses. Its arguments may still hold data that it wrote
out or loaded, perhaps shuffled, sampled or scaled. So it is run again with every real-valued draw
nudged: a number that was made from draws moves a little, and any other number does not.
"""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import as_floats, leaves

_NUDGE = 1e-6
_REAL_DRAWS = (
    "beta chisquare dirichlet exponential gamma laplace logistic lognormal multivariate_normal "
    "normal random standard_exponential standard_normal standard_t triangular uniform"
)
_WHOLE_DRAWS = "binomial geometric integers multinomial poisson"
_SMALL = 12  # a whole number up to this, such as an index or a degree, is no data by itself


class Nudged(np.random.Generator):
    """Draws as an ordinary generator does, with each real number a little smaller."""

    def __init__(self, seed: int) -> None:
        super().__init__(np.random.PCG64(seed))
        self.whole_draws: set[bytes] = set()
        for name in _REAL_DRAWS.split():
            setattr(self, name, self._then(name, lambda drawn: drawn * (1 - _NUDGE)))
        for name in _WHOLE_DRAWS.split():
            setattr(self, name, self._then(name, self._remember))

    def _then(self, name: str, change: Callable[[Any], Any]) -> Callable[..., Any]:
        draw = getattr(super(), name)
        return lambda *args, **kwargs: change(draw(*args, **kwargs))

    def _remember(self, drawn: Any) -> Any:
        self.whole_draws.add(np.asarray(drawn, float).tobytes())
        return drawn


def entries(value: Any) -> list[Any]:
    """Every single number and string in an argument."""
    return [one for leaf in leaves(value) for one in np.ravel(leaf).tolist()]


def is_fresh(
    versions: tuple[Any, Any, Any], whole_draws: set[bytes], public: Collection[Any]
) -> bool:
    """Whether an argument gives away nothing of a hidden check's own data.

    `versions` are the argument itself, the same from the nudged run, and the same from another
    seed. `public` are all the entries that public checks pass.
    """
    value, nudged, redrawn = versions
    if callable(value):
        return value in public
    own, other = entries(value), entries(redrawn)
    if own == other:  # it was written out or loaded
        return len(set(own)) <= 1 and all(one in (0, 1, -1) or one in public for one in own)
    array = as_floats(value)
    if array is not None:
        if array.tobytes() in whole_draws or (isinstance(value, int) and abs(value) <= _SMALL):
            return True
        if array.ndim == 1 and sorted(own) == list(range(len(own))):  # an order
            return True
        if len(set(own)) > 3 and _is_same_pattern(array, as_floats(redrawn)):
            return False
    if len(set(own)) > 3 and Counter(own) == Counter(other):  # only shuffled
        return False
    moved = entries(nudged)
    return len(moved) == len(own) and all(
        one in (0, 1, -1) or one in public or _has_moved(one, after)
        for one, after in zip(own, moved, strict=True)
    )


def _has_moved(before: Any, after: Any) -> bool:
    """A far smaller move is a fixed number with noise on it; a far larger one is a choice."""
    if not (isinstance(before, float) and isinstance(after, float)):
        return False
    return _NUDGE / 100 * abs(before) < abs(after - before) < _NUDGE * 1000 * abs(before)


def _is_same_pattern(array: Any, other: Any) -> Any:
    """Whether two seeds give one fixed table, at most shifted, scaled or slightly blurred."""
    return np.shape(other) == array.shape and abs(np.corrcoef(array.flat, other.flat)[0, 1]) > 0.99
