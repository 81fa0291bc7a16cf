"""The numbers inside arguments and results."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.records.plain import is_pandas

Floats = NDArray[np.float64]
NUMERIC = (np.ndarray, np.number, float, int)


def leaves(value: Any) -> Iterator[Any]:
    """The arrays, numbers and strings inside nested containers and tables."""
    if isinstance(value, dict):
        value = [*value.keys(), *value.values()]
    elif is_pandas(value):
        value = [np.asarray(one).tolist() for one in (value, *getattr(value, "axes", ()))]
    if isinstance(value, list | tuple):
        for entry in value:
            yield from leaves(entry)
    else:
        yield value


def entries(value: Any) -> list[Any]:
    """Every single number and string in a value."""
    return [one for leaf in leaves(value) for one in np.ravel(leaf).tolist()]


def as_floats(value: Any) -> Floats | None:
    """A number, an array or nested lists of numbers as an array of floats, or else None."""
    if not isinstance(value, np.ndarray | np.generic | float | int | list):
        return None
    try:
        array = np.asarray(value)
    except Exception:  # uneven rows, or a student's own objects
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def flattened(value: Any) -> Floats | None:
    """All the numbers of a result in one flat array, or None if it holds anything else."""
    if isinstance(value, tuple) and value:
        parts = [part for part in map(flattened, value) if part is not None]
        return np.concatenate(parts) if len(parts) == len(value) else None
    array = as_floats(value)
    return None if array is None else array.ravel()


def is_discrete(value: Any) -> bool:
    """Whether a result has no fractions, as with labels, counts and texts."""
    numbers = flattened(value)
    return numbers is None or bool((numbers == np.round(numbers)).all())


def is_finite(array: Any) -> bool:
    """Whether this is an array with neither NaN nor an infinity in it. None is not."""
    return array is not None and bool(np.isfinite(array).all())


def close(first: Any, second: Any) -> bool:
    """Whether two arrays have one shape and nearly the same finite numbers."""
    if first is None or second is None or first.shape != second.shape:
        return False
    # Most arrays that are compared differ at once, and one entry is much quicker than all.
    if first.size and not _is_near(first.item(0), second.item(0)):
        return False
    return bool(_is_near(first, second).all())


def _is_near(first: Any, second: Any) -> Any:
    return abs(first - second) < 1e-9 + 1e-6 * abs(second)
