"""How a wrong result relates to the right one: by a sign, a factor, an offset and so on.

A relation is told only if it holds in every case, and in enough of them to be no accident.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats, close
from grader.i18n import N_, _
from grader.records.plain import encode

Change = Callable[[Any], Any]
_FEWEST_CASES = 3


class Pair(NamedTuple):
    """The student's result and the right one, for one case."""

    got: Any
    right: Any
    case: Case


# Each sentence, and how to make the student's result from the right one.
_TRANSFORMS: dict[str, Change] = {
    N_("Your result has the right size and the opposite sign."): np.negative,
    N_("Your result is the right one with rows and columns exchanged."): np.transpose,
    N_("Your result is the right one in reverse order."): np.flip,
    N_("Your result is the right one without its signs."): np.abs,
    N_("Your result is 1 minus the right one."): lambda right: 1 - right,
    N_("Your result is 1 divided by the right one."): lambda right: 1 / right,
    N_("Your result is the square of the right one."): np.square,
    N_("Your result is the square root of the right one."): np.sqrt,
    N_("Your result is the logarithm of the right one."): np.log,
    N_("Your result is e to the power of the right one."): np.exp,
    N_("Your result is the right one with its fractions cut off."): np.trunc,
    N_("Your result is the sum of the entries that it should return."): np.sum,
    N_("Your result is the mean of the entries that it should return."): np.mean,
    N_("Your result is only the diagonal of the right one."): np.diagonal,
    N_("Your result is only the first entry or row of the right one."): lambda right: right[0],
    N_("Your result is only the last entry or row of the right one."): lambda right: right[-1],
    N_("Your result lacks the first entry or row of the right one."): lambda right: right[1:],
    N_("Your result lacks the last entry or row of the right one."): lambda right: right[:-1],
}
# The same the other way: how to make the right result from the student's.
_INVERSES: dict[str, Change] = {
    N_("Your result has many entries where one is wanted. They add up to it."): np.sum,
    N_("Your result has many entries where one is wanted. Their mean is right."): np.mean,
    N_("Your result is a whole table, and only its diagonal is wanted."): np.diagonal,
    N_("Your result is right, except where it is negative."): lambda got: np.maximum(got, 0),
    N_("Your result has the right size, but some of its signs are wrong."): np.abs,
}
_RIGHT_PARTS: dict[str, Change] = {
    N_("Only the first entry or row is wrong."): lambda result: result[1:],
    N_("Only the last entry or row is wrong."): lambda result: result[:-1],
}
_BY_AXIS = {
    None: (
        N_("In each call, all the entries are off by one and the same factor."),
        N_("In each call, all the entries are off by one and the same amount."),
    ),
    0: (N_("Each column is right but for a factor."), N_("Each column is right but for a shift.")),
    1: (N_("Each row is right but for a factor."), N_("Each row is right but for a shift.")),
}


def relation(results: Sequence[tuple[Case, Any]], parameters: Sequence[str]) -> list[str]:
    """Sentences on how these results differ from the right ones, or none."""
    if not results or not isinstance(results[0][0].expected, tuple):
        pairs = [Pair(got, case.expected, case) for case, got in results]
        return _best_relation(pairs, parameters)
    count = len(results[0][0].expected)
    both = (one for case, got in results for one in (got, case.expected))
    if not all(isinstance(one, tuple | list) and len(one) == count for one in both):
        return []
    parts = [[Pair(got[i], c.expected[i], c) for c, got in results] for i in range(count)]
    wrong = [i for i, pairs in enumerate(parts) if not all(map(_agrees, pairs))]
    if len(wrong) != 1 or not _is_enough(parts[wrong[0]]):
        return []
    if count == 1:
        return _best_relation(parts[0], parameters)
    which = N_("In the calls tried, only number {number} of the values that it returns was wrong.")
    return [_(which, number=wrong[0] + 1), *_best_relation(parts[wrong[0]], parameters)]


def _agrees(pair: Pair) -> bool:
    got, right = as_floats(pair.got), as_floats(pair.right)
    if got is None or right is None:
        return repr(pair.got) == repr(pair.right)
    slack = pair.case.atol + pair.case.rtol * np.abs(right)
    return got.size == right.size and bool((abs(got.reshape(right.shape) - right) <= slack).all())


def _is_enough(pairs: list[Pair]) -> bool:
    """Whether so many different results are wrong that a pattern in them is no accident.

    The public calls are left out, since they are often variants of one example. The right results
    have to vary: with truth values, a wrong one is always "1 minus" the right one.
    """
    wrong = (pair for pair in pairs if not pair.case.public and not _agrees(pair))
    return len({encode(pair.right) for pair in wrong}) >= _FEWEST_CASES


def _best_relation(pairs: list[Pair], parameters: Sequence[str]) -> list[str]:
    pairs = [Pair(as_floats(got), as_floats(right), case) for got, right, case in pairs]
    if any(pair.got is None or pair.right is None for pair in pairs):
        return []
    if not _is_enough(pairs):
        return []
    pairs.sort(key=_agrees)  # a wrong result rules a relation out soonest
    return list(islice(_relations(pairs, parameters), 1))


def _relations(pairs: list[Pair], parameters: Sequence[str]) -> Iterator[str]:
    def always(of_got: Change = np.asarray, of_right: Change = np.asarray) -> bool:
        """Whether the two results are equal in every case, after these changes to them."""
        try:
            return all(close(of_got(p.got).squeeze(), of_right(p.right).squeeze()) for p in pairs)
        except (ValueError, IndexError, TypeError):  # it has no such axis or argument
            return False

    yield from (_(sentence) for sentence, change in _TRANSFORMS.items() if always(of_right=change))
    yield from (_(sentence) for sentence, change in _INVERSES.items() if always(of_got=change))
    if any(pair.got.size != pair.right.size or not pair.got.size for pair in pairs):
        return
    in_order = partial(np.sort, axis=None)
    if always(in_order, in_order):
        yield _("Your result has the right numbers, in other places.")
    pairs = [pair._replace(got=pair.got.reshape(pair.right.shape)) for pair in pairs]
    yield from _factors_and_shifts(pairs, parameters)
    if sum(pair.right.ndim and len(pair.right) > 2 for pair in pairs) >= _FEWEST_CASES:
        yield from (_(sentence) for sentence, part in _RIGHT_PARTS.items() if always(part, part))
    if all(np.abs(p.got - p.right).max() <= 0.02 * np.abs(p.right).max() + 1e-3 for p in pairs):
        yield _("Your results are within about 2% of the right ones, which is not close enough.")


def _factors_and_shifts(pairs: list[Pair], parameters: Sequence[str]) -> Iterator[str]:
    for axis, (by_factor, by_shift) in _BY_AXIS.items():
        if axis is not None and any(pair.right.ndim != 2 for pair in pairs):
            return
        for is_factor, sentence in ((True, by_factor), (False, by_shift)):
            amounts = _amounts(pairs, axis, is_factor)
            if amounts and axis is None:
                yield from _named_amounts(amounts, parameters, is_factor)
            if amounts and sum(_is_evidence(pair, axis) for pair in pairs) >= _FEWEST_CASES:
                yield _(sentence)


def _is_evidence(pair: Pair, axis: int | None) -> bool:
    """With one entry to a row, or equal ones, anything is right but for a factor."""
    varies = np.any(np.ptp(np.abs(pair.right), axis=axis) > 1e-6)
    has_several = np.all(np.count_nonzero(pair.right, axis=axis) > 1)
    return bool(varies and has_several and not _agrees(pair))


def _amounts(pairs: list[Pair], axis: int | None, is_factor: bool) -> list[tuple[Any, Case]]:
    """The factor or shift along an axis in each case that has one to show, if all have one."""
    amounts = []
    for got, right, case in pairs:
        if is_factor:
            weight = (right * right).sum(axis, keepdims=True)
            amount = (got * right).sum(axis, keepdims=True) / np.where(weight, weight, 1)
        else:
            amount = (got - right).mean(axis, keepdims=True)
        if not close(right * amount if is_factor else right + amount, got):
            return []
        if is_factor and np.any((weight > 0) & (amount == 0)):  # zeros are no multiple to speak of
            return []
        if not is_factor or np.abs(right).max() > 1e-6:
            amounts.append((amount, case))
    return amounts if any(amount.any() for amount, _case in amounts) else []


def _named_amounts(
    amounts: list[tuple[Any, Case]], parameters: Sequence[str], is_factor: bool
) -> Iterator[str]:
    """Whether the factor or shift is a constant, or follows an argument or its length."""
    found = np.array([amount.item() for amount, _case in amounts])
    if close(found, found[:1].repeat(len(found))):
        if is_factor:
            yield _("Your result is the right one times a constant.")
        else:
            yield _("Your result is the right one plus a constant.")
    for i, name in enumerate(parameters):
        arrays = [as_floats(case.values[i]) for _amount, case in amounts if i < len(case.values)]
        known = [array for array in arrays if array is not None]
        if len(known) != len(found):
            continue
        if all(array.ndim for array in known):
            measures = {f"len({name})": np.array([len(array) for array in known])}
            measures[f"{name}.shape[-1]"] = np.array([array.shape[-1] for array in known])
        else:
            measures = {name: np.array([array.sum() for array in known])}
        for text, measure in measures.items():
            if is_factor and (close(found, measure) or close(found * measure, np.ones_like(found))):
                yield _("Your result is off by a factor of `{amount}`.", amount=text)
            if not is_factor and any(close(found, k * measure) for k in (1, -1, 2, -2)):
                yield _("Your result is off by an amount that follows `{amount}`.", amount=text)
