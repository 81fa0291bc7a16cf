"""New arguments made from known ones: smaller, rounder, or special in one respect.

Nothing tells the engine which inputs an exercise allows. So a variation has to keep each property
that every call of every check has, such as being positive or adding up to 1.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations, product
from typing import Any

import numpy as np

from grader.diagnosis.cases.values import as_floats, is_discrete, is_finite

Values = list[Any]


def _is_symmetric(a: Any) -> bool:
    return a.ndim == 2 and len(a) == a.shape[1] and bool(np.abs(a - a.T).max() < 1e-9)


def _has_full_rank(a: Any) -> Any:
    return a.ndim == 2 and np.linalg.matrix_rank(a) == a.shape[1]


PROPERTIES: dict[str, Callable[[Any], Any]] = {
    "not negative": lambda a: a.min() >= 0,
    "positive": lambda a: a.min() > 0,
    "at most 1": lambda a: a.max() <= 1,
    "below 1": lambda a: a.max() < 1,
    "whole": is_discrete,
    "signs": lambda a: (np.abs(a) == 1).all(),
    "not all zero": lambda a: a.any() or not a.ndim,
    "varies": lambda a: a.min() < a.max(),
    "columns vary": lambda a: a.ndim == 2 and (a != a[0]).any(axis=0).all(),
    "distinct": lambda a: len(set(a.flat)) == a.size,
    "distinct rows": lambda a: a.ndim and len({row.tobytes() for row in a}) == len(a),
    "sorted": lambda a: a.ndim == 1 and (a[1:] >= a[:-1]).all(),
    "counts from 0": lambda a: set(a.flat) == set(range(len(set(a.flat)))),
    "adds up to 1": lambda a: a.ndim and (np.abs(a.sum(axis=-1) - 1) < 1e-9).all(),
    "symmetric": _is_symmetric,
    "semidefinite": lambda a: _is_symmetric(a) and np.linalg.eigvalsh(a)[0] > -1e-9,
    "full rank": _has_full_rank,
    "more rows": lambda a: a.ndim == 2 and len(a) > a.shape[1],
    "starts with ones": lambda a: a.ndim == 2 and (a[:, 0] == 1).all(),
}
_RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "orthogonal": lambda a, b: a.ndim == 1 and a.shape == b.shape and abs(a @ b) < 1e-9,
    "at most": lambda a, b: not b.ndim and a.max() <= b,
    "differs": lambda a, b: not (a.ndim or b.ndim) and a != b,
    "indexes": lambda a, b: b.ndim and a.max() < len(b) and (a == a.round()).all(),
}


class Domain:
    """The inputs that an exercise seems to allow: what all of its calls have in common."""

    def __init__(self, calls: Sequence[Values]) -> None:
        self._facts = list(_facts(calls[0]))
        self._largest = [1.0] * len(calls[0])
        self._shortest: dict[tuple[int, int], int] = {}
        for values in calls:
            arrays = _arrays(values)
            self._facts = [holds for holds in self._facts if holds(arrays)]
            for i, array in arrays.items():
                self._largest[i] = max(self._largest[i], np.abs(array).max())
                for axis, length in enumerate(array.shape):
                    self._shortest[i, axis] = min(length, self._shortest.get((i, axis), 2))

    def allows(self, values: Values) -> bool:
        """Whether these arguments have all of that in common too."""
        arrays = _arrays(values)
        for i, array in arrays.items():
            is_short = any(n < self._shortest.get((i, k), 1) for k, n in enumerate(array.shape))
            if is_short or np.abs(array).max() > 2 * self._largest[i]:
                return False
        return all(holds(arrays) for holds in self._facts)

    def largest(self, index: int) -> float:
        """The power of ten that an argument's entries reach."""
        return float(10 ** np.floor(np.log10(self._largest[index])))


def _arrays(values: Values) -> dict[int, Any]:
    """The arguments that are made of finite numbers, by position."""
    arrays = {i: as_floats(value) for i, value in enumerate(values)}
    return {i: a for i, a in arrays.items() if a is not None and a.size and is_finite(a)}


def _facts(values: Values) -> Iterator[Callable[[dict[int, Any]], Any]]:
    """Everything that might be true of all calls, each as a test of one call's arrays."""

    def about(test: Callable[..., Any], *places: int) -> Callable[[dict[int, Any]], Any]:
        return lambda found: any(i not in found for i in places) or test(*map(found.get, places))

    def has_length(axis: int, length: int) -> Callable[[Any], Any]:
        return lambda a: a.shape[axis : axis + 1] == (length,)

    def same_length(first: int, second: int) -> Callable[[Any, Any], Any]:
        return lambda a, b: a.shape[first : first + 1] == b.shape[second : second + 1]

    arrays = _arrays(values)
    for i, array in arrays.items():
        yield from (about(test, i) for test in PROPERTIES.values())
        yield from (about(has_length(axis, n), i) for axis, n in enumerate(array.shape))
    for i, j in permutations(arrays, 2):
        yield from (about(test, i, j) for test in _RELATIONS.values())
        for axes in np.ndindex(arrays[i].ndim, arrays[j].ndim):
            yield about(same_length(*axes), i, j)


def smaller(values: Values) -> Iterator[Values]:
    """The arguments with fewer rows or columns and rounder numbers, the simplest first."""
    lengths = sorted({n for array in _arrays(values).values() for n in array.shape}, reverse=True)
    # Each pair is how far to cut the longest axis, and how far to cut the others.
    for most, others in ((1, 2), (2, 1), (2, 2), (3, 2), (4, 3), (99, 99)):
        limits = {n: others if rank else most for rank, n in enumerate(lengths)}
        for digits in (0, 1, 3):
            yield [_rounded(_cut(value, limits), digits) for value in values]


def special(values: Values, domain: Domain) -> Iterator[Values]:
    """The arguments with one of them changed, to a value that hides or shows a kind of slip."""
    arrays = _arrays(values)
    scalars = [(i, 0 * a + n) for n in (0, 1) for i, a in arrays.items() if not a.ndim]
    large, signs, ties = [], [], []
    for i, array in arrays.items():
        if array.any() and domain.largest(i) >= 100:
            large.append((i, (array / np.abs(array).max() * domain.largest(i)).round()))
        if array.ndim == 1:
            signs += [(i, 0 * array + n) for n in (1, 0)]
        if array.ndim and len(array) > 1:
            ties.append((i, np.concatenate([array[:-1], array[:1]])))
    signs += [(i, sign * np.abs(array)) for sign in (1, -1) for i, array in arrays.items()]
    for i, changed in (*scalars, *large, *signs[:2], *ties, *signs[2:]):
        yield _with(values, i, changed)


def on_thresholds(values: Values, thresholds: Iterable[float]) -> Iterator[Values]:
    """The arguments with one number put on a threshold, or just below it."""
    scalars = [i for i, value in enumerate(values) if type(value) in (int, float)]
    for below, threshold, i in product((0, 0.5, 1), thresholds, scalars):
        number = threshold - below
        yield [*values[:i], number if number % 1 else type(values[i])(number), *values[i + 1 :]]


def rescaled(values: Values) -> Iterator[Values]:
    """The arguments with one of them doubled or shifted, which seldom makes a problem harder.

    Tables are rounded as far as may be, so that the call is short.
    """
    for digits, (factor, shift) in product((2, 3, 4, 16), ((2, 0), (1, 1))):
        base = [_rounded(one, digits) if getattr(one, "ndim", 0) > 1 else one for one in values]
        for i, array in sorted(_arrays(base).items(), key=lambda pair: -pair[1].ndim):
            yield _with(base, i, factor * array + shift)


def _with(values: Values, index: int, array: Any) -> Values:
    return [*values[:index], _like(values[index], array + 0.0), *values[index + 1 :]]


def _cut(value: Any, limits: dict[int, int]) -> Any:
    array = as_floats(value)
    if array is None or not array.ndim:
        return value
    return _like(value, array[tuple(slice(limits.get(n)) for n in array.shape)])


def _rounded(value: Any, digits: int) -> Any:
    array = as_floats(value)
    return value if array is None else _like(value, array.round(digits) + 0.0)


def _like(original: Any, array: Any) -> Any:
    typed = np.asarray(array).astype(np.asarray(original).dtype)
    return typed if isinstance(original, np.ndarray) else typed.tolist()
