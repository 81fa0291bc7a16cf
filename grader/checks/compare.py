"""Comparing by value: presence, then type, then shape, then numbers."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from grader.checks.arguments import CannotCross
from grader.i18n import _
from grader.records.plain import Opaque, decode, encode, is_pandas

# Loose enough for float32 arithmetic, and far tighter than any wrong formula.
RTOL = 1e-4
ATOL = 1e-5
_UNSET: Any = object()
_UNCHANGED_BY_ENCODING = (np.ndarray, float, int, list, tuple, dict, type(None))

_comparisons: ContextVar[list[tuple[Any, float, float]] | None] = ContextVar("seen", default=None)


class Mismatch(AssertionError):
    """A value that is not what a check wanted.

    `reason` gives away no number, so it can be shown for a hidden check; `specifics` may.
    """

    def __init__(self, actual: Any, reason: str = "", specifics: str = "") -> None:
        super().__init__()
        self.actual = actual
        self.expected = _UNSET  # `assert_close` sets it
        self.reason = _("It returned None. Is a `return` missing?") if actual is None else reason
        self.specifics = specifics
        self.atol = ATOL

    @property
    def has_expected(self) -> bool:
        """Whether the check gave a value to compare with."""
        return self.expected is not _UNSET


def assert_close(
    actual: Any, expected: Any, message: str = "", *, rtol: float = RTOL, atol: float = ATOL
) -> None:
    """Fail unless `actual` has the value of `expected`, whatever its container.

    An expected tuple or dict is compared entry by entry, and a DataFrame or Series by its labels
    too. `message` tells the student what was compared, where that is not simply what their
    function returned.
    """
    if (comparisons := _comparisons.get()) is not None:
        comparisons.append((actual, rtol, atol))
    try:
        _compare(actual, expected, rtol, atol, objects_match=False)
    except Mismatch as mismatch:
        mismatch.actual, mismatch.expected, mismatch.args = actual, expected, (message,)
        mismatch.atol = atol
        raise


@contextmanager
def recording_comparisons() -> Iterator[list[tuple[Any, float, float]]]:
    """List each value that `assert_close` is given in the block, with its `rtol` and `atol`."""
    comparisons: list[tuple[Any, float, float]] = []
    token = _comparisons.set(comparisons)
    try:
        yield comparisons
    finally:
        _comparisons.reset(token)


def as_array(value: Any, shape: tuple[int | None, ...]) -> NDArray[np.float64]:
    """`value` as finite floats of this shape, or a failed check. None stands for any length."""
    array = _fit_shape(value, _numbers(value), shape)
    if not np.isfinite(array).all():
        raise Mismatch(value, _not_finite())
    return array


def as_tuple(value: Any, length: int) -> tuple[Any, ...]:
    """`value` as this many separate results, or a failed check."""
    if is_pandas(value):
        value = np.asarray(value)
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    if not (is_array or isinstance(value, list | tuple)) or len(value) != length:
        raise Mismatch(value, _("It should return {count} separate values.", count=length))
    return tuple(value)


def as_frame(value: Any, columns: Iterable[Any] = ()) -> Any:
    """`value` as a DataFrame that has at least these columns, or a failed check."""
    if type(value).__name__ != "DataFrame":
        raise wrong_kind(value, "DataFrame")
    for column in columns:
        if column not in value.columns:
            raise Mismatch(value, _("A column is missing."), _found(list(value)[:8], repr(column)))
    return value


def wrong_kind(value: Any, kind: str) -> Mismatch:
    """The failure of a result that is not of the named class."""
    return Mismatch(value, _("The result should be of the class {kind}.", kind=kind))


def not_plain(value: Any) -> Mismatch:
    """The failure of an object that stands where plain data should."""
    return Mismatch(value, _("The result should be a plain value, and is an object."))


def alike(first: Any, second: Any, atol: float = ATOL) -> bool:
    """Whether two results, right or wrong, are the same. NaN is like NaN, and objects are alike."""
    try:
        _compare(first, second, RTOL, min(atol, ATOL) / 10, objects_match=True)
    except Mismatch:
        return False
    return True


def _compare(actual: Any, expected: Any, rtol: float, atol: float, *, objects_match: bool) -> None:
    is_text = isinstance(expected, np.ndarray) and expected.dtype.kind in "OU"
    if is_text or not (isinstance(expected, _UNCHANGED_BY_ENCODING) or is_pandas(expected)):
        refer = None if objects_match or isinstance(expected, Opaque) else _refuse
        expected = decode(encode(expected, refer))  # as it would arrive from a student
    if isinstance(expected, Opaque):
        # A function that the check passed in may come back, as from `get_params`.
        if not (objects_match and (isinstance(actual, Opaque) or callable(actual))):
            raise not_plain(actual)
        return
    compare = partial(_compare, rtol=rtol, atol=atol, objects_match=objects_match)
    if is_pandas(expected):
        _compare_table(actual, expected, compare)
    elif isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            raise Mismatch(actual, _("It should return a dict with the expected keys."))
        for key, wanted in expected.items():
            try:
                compare(actual[key], wanted)
            except Mismatch as mismatch:  # its reason would seem to be about the whole result
                mismatch.reason = _("A value in the dict is wrong.")
                where = _("See the key {key}.", key=repr(key))
                mismatch.specifics = f"{where} {mismatch.specifics}".strip()
                raise
    elif isinstance(expected, tuple) or (isinstance(expected, list) and _floats(expected) is None):
        try:
            entries = as_tuple(actual, len(expected))
        except Mismatch:
            if isinstance(expected, tuple):
                raise
            # A list's length is part of the answer, so the reason must not give it.
            raise Mismatch(actual, _("It should return a list of the expected length.")) from None
        for entry, wanted in zip(entries, expected, strict=True):
            compare(entry, wanted)
    else:
        _compare_whole(actual, expected, rtol, atol)


def _refuse(value: Any) -> NoReturn:
    raise CannotCross(
        f"the check expects a `{type(value).__name__}`, which is not plain data. Compare its "
        "attributes, or what its methods return."
    )


def _compare_table(actual: Any, expected: Any, compare: Callable[[Any, Any], None]) -> None:
    """Require a pandas value's labels, then compare its columns."""
    kind = type(expected).__name__
    if kind not in ("DataFrame", "Series"):
        return compare(actual, _entries(expected))
    if type(actual).__name__ != kind:
        raise wrong_kind(actual, kind)
    reasons = (
        _("Its index has other labels, or another order."),
        _("It has other columns, or another order."),
    )
    for got, wanted, reason in zip(actual.axes, expected.axes, reasons, strict=False):
        if len(got) != len(wanted) or not alike(_entries(got), _entries(wanted)):
            raise Mismatch(actual, reason, _found(list(got[:8]), list(wanted[:8])))
    if kind == "Series":
        return compare(_entries(actual), _entries(expected))
    for (name, got), (_name, wanted) in zip(actual.items(), expected.items(), strict=True):
        try:
            compare(_entries(got), _entries(wanted))
        except Mismatch as mismatch:
            mismatch.specifics = _("See the column {name}.", name=name) + f" {mismatch.specifics}"
            raise


def _entries(column: Any) -> Any:
    """A column's values, with NaN for every kind of missing value."""
    if getattr(column.dtype, "kind", "O") in "biuf" and isinstance(column.dtype, np.dtype):
        return column.to_numpy()
    missing = column.isna() if getattr(column, "nlevels", 1) == 1 else [False] * len(column)
    entries = (math.nan if gone else one for one, gone in zip(column, missing, strict=True))
    return [
        one if isinstance(one, int | float | str | tuple | date) else str(one) for one in entries
    ]


def _compare_whole(actual: Any, expected: Any, rtol: float, atol: float) -> None:
    wanted = _floats(expected)
    if wanted is None:
        if isinstance(actual, date | np.str_):
            actual = decode(encode(actual))
        if type(actual) is not type(expected) or actual != expected:
            raise Mismatch(actual)
        return
    got = _fit_shape(actual, _numbers(actual), wanted.shape)
    if isinstance(actual, int) and isinstance(expected, int) and actual != expected:
        raise Mismatch(actual)  # as floats, large ones would be equal
    # Counts, indices and truth values have no rounding error, however large they are.
    if np.asarray(expected).dtype.kind in "biu":
        rtol = 0
    with np.errstate(invalid="ignore", over="ignore"):
        close = (np.abs(got - wanted) <= atol + rtol * np.abs(wanted)) & np.isfinite(wanted)
    if close.all():  # the usual case, which needs no test for infinities or NaN
        return
    close = close | (got == wanted) | (np.isnan(got) & np.isnan(wanted))
    if close.all():
        return
    specifics = ""
    if wanted.size > 6:
        index = np.argwhere(~close)[0].tolist()
        specifics = _(
            "Entry {index} is {got}, and should be {wanted}.",
            index=index,
            got=f"{got[tuple(index)]:.6g}",
            wanted=f"{wanted[tuple(index)]:.6g}",
        )
    finite = np.isfinite(got[~close]).all()
    raise Mismatch(actual, "" if finite else _not_finite(), specifics)


def _floats(value: Any) -> NDArray[np.float64] | None:
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and all(type(x) in (int, float) for x in array.flat):
            return array.astype(float)  # integers beyond 64 bits
    except (Mismatch, OverflowError, TypeError, ValueError):  # an object, or uneven rows
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def _numbers(value: Any) -> NDArray[np.float64]:
    array = _floats(value)
    if array is None:
        if _is_all_numbers(value):  # in rows of uneven length
            raise Mismatch(value, _("The result has the wrong shape."))
        raise Mismatch(value, _("The result should be made of numbers."))
    return array


def _is_all_numbers(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_all_numbers, value))
    return _floats(value) is not None


def _fit_shape(
    value: Any, array: NDArray[np.float64], shape: tuple[int | None, ...]
) -> NDArray[np.float64]:
    """Add or drop axes of length 1 to give `array` this shape. It never broadcasts."""
    if array.shape == shape:
        return array
    lengths = [length for length in array.shape if length != 1]
    spare = len([length for length in shape if length != 1]) - len(lengths)
    fitted = []
    for length in shape:
        if length is None and spare > 0:
            length, spare = 1, spare - 1
        if length == 1:
            fitted.append(1)
        else:
            fitted.append(lengths.pop(0) if lengths else -1)  # -1 marks a missing axis
    differs = any(wanted not in (None, got) for wanted, got in zip(shape, fitted, strict=True))
    if lengths or -1 in fitted or differs:
        specifics = _(
            "Its shape is {got}, and should be {wanted}.",
            got=array.shape,
            wanted=str(shape).replace("None", "n"),
        )
        reason = _("The result has the wrong shape.") if shape else _("It should be one number.")
        raise Mismatch(value, reason, specifics if shape else "")
    return array.reshape(fitted)


def _found(got: object, wanted: object) -> str:
    return _("Found {got}, expected {wanted}", got=got, wanted=wanted)


def _not_finite() -> str:
    return _("The result holds NaN or infinity.")
