"""Finding what it is in the input that decides whether a function is right."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import comb, floor
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats
from grader.i18n import N_, _

# The words for a condition, and the `name` and `value` to fill in.
Condition = tuple[str, str, str]
_FEWEST_CASES = 3  # on each side
_IS_EMPTY = N_("`{name}` is empty")
_IS_SINGLE = N_("`{name}` has length 1")
_HAS_VALUE = N_("`{name}` is {value}")
_OF_TEXT: dict[str, Callable[[str], Any]] = {
    N_("`{name}` has a capital letter"): lambda text: text != text.lower(),
    N_("`{name}` has punctuation"): lambda text: re.search(r"[^\w\s]", text),
    N_("`{name}` has spacing other than single spaces"): lambda text: (
        text != " ".join(text.split())
    ),
    N_("`{name}` holds the same character twice"): lambda text: len(set(text)) < len(text),
}


def trigger(outcomes: Sequence[tuple[Case, bool]], parameters: Sequence[str]) -> list[str]:
    """A sentence on the one condition that parts the right cases from the wrong ones, or none."""
    # Where the answer is all zeros, nearly any code is right.
    outcomes = [(c, ok) for c, ok in outcomes if not ok or c.numbers is None or c.numbers.any()]
    right = {i for i, (_case, is_right) in enumerate(outcomes) if is_right}
    wrong = set(range(len(outcomes))) - right
    if len(right) < _FEWEST_CASES or not wrong:
        return []
    holds: dict[Condition, set[int]] = {}
    for i, (case, _is_right) in enumerate(outcomes):
        for condition in _conditions_of(case, tuple(parameters)):
            holds.setdefault(condition, set()).add(i)
    # Much is right on a single item, and those calls have other things in common by chance.
    single = set().union(*(cases for (words, *_), cases in holds.items() if words == _IS_SINGLE))
    # An argument that is ever more than one word is data, and its one value tells nothing.
    values = [(name, value) for words, name, value in holds if words == _HAS_VALUE]
    texts = {name for name, value in values if value.startswith("'") and " " in value}
    holds = {
        one: found for one, found in holds.items() if one[0] != _HAS_VALUE or one[1] not in texts
    }
    found = []  # sentences, each with a score up to 1 for how cleanly it parts the cases
    for (words, name, value), cases in holds.items():
        if len(wrong) == 1 and words != _IS_EMPTY:  # of one call, much is true by chance
            continue
        said = _(words, name=name, value=value)
        if wrong <= cases and len(right - cases) >= _FEWEST_CASES and right - cases - single:
            sentence = _("In the calls tried, it was wrong only when {condition}.", condition=said)
            share_wrong = len(wrong) / len(cases)
            if words == _HAS_VALUE and value.startswith(("'", '"')) and share_wrong >= 0.3:
                share_wrong = 1  # a word chooses what the function does, which may be partly right
            found.append((share_wrong * len(right - cases) / len(right), sentence))
        by_chance = (len(right) / len(outcomes)) ** len(cases) * len(holds)
        if cases <= right and len(cases) >= _FEWEST_CASES and by_chance < 0.1:
            sentence = _("In the calls tried, it was right whenever {condition}.", condition=said)
            found.append((len(wrong) / (len(outcomes) - len(cases)) - 0.1, sentence))
    found += _above_a_size(outcomes, parameters)
    score, sentence = max(found, key=lambda one: one[0], default=(0, ""))
    return [sentence] if score >= 0.7 else []


def _above_a_size(
    outcomes: Sequence[tuple[Case, bool]], parameters: Sequence[str]
) -> Iterator[tuple[float, str]]:
    """A number that is larger in every wrong call than in nearly every right one."""
    for i, name in enumerate(parameters):
        given = [(case.values[i], is_right) for case, is_right in outcomes if i < len(case.values)]
        if len(given) < len(outcomes) or any(type(one) not in (int, float) for one, _ok in given):
            continue
        wrong = {one for one, is_right in given if not is_right}
        right = {one for one, is_right in given if is_right}
        below = {one for one in right if one < min(wrong)}
        count = len(wrong | right)
        by_chance = comb(count - len(below), len(wrong)) / comb(count, len(wrong))
        if len(below) >= max(_FEWEST_CASES, 0.8 * len(right)) and by_chance < 0.01:
            least = f"{floor(min(wrong) * 1000) / 1000:.15g}"  # rounded down, so that it stays true
            said = _("`{name}` is at least {value}", name=name, value=least)
            yield 0.75, _("In the calls tried, it was wrong only when {condition}.", condition=said)


def entry_trigger(results: Sequence[tuple[Case, Any]], parameters: Sequence[str]) -> list[str]:
    """A sentence on which entries are wrong, for a result with one for each of an argument's."""
    given: dict[str, list[Any]] = {name: [] for name in parameters}
    wrong: list[Any] = []
    for case, value in results:
        got = as_floats(value)
        if got is None or got.ndim != 1 or got.shape != np.shape(case.numbers):
            return []
        wrong += list(case.wrong_entries(got))
        for name, argument in zip(parameters, case.values, strict=False):
            array = as_floats(argument)
            given[name] += list(array) if array is not None and array.shape == got.shape else []
    is_wrong = np.array(wrong)
    for name, found in given.items():
        entries = np.array(found)
        if len(entries) != len(wrong) or is_wrong.sum() < 5:
            continue
        tests = {f"{name} == {n}": entries == n for n in (0, 1, -1)}
        tests |= {f"{name} < 0": entries < 0, f"{name} > 0": entries > 0}
        for text, holds in tests.items():
            if holds[is_wrong].all() and (~holds).sum() >= 8 and is_wrong[holds].mean() > 0.7:
                sentence = N_("In the calls tried, only the entries where `{test}` were wrong.")
                return [_(sentence, test=text)]
    return []


@lru_cache(4096)
def _conditions_of(case: Case, parameters: tuple[str, ...]) -> list[Condition]:
    return list(_conditions(dict(zip(parameters, case.values, strict=False))))


def _conditions(arguments: dict[str, Any]) -> Iterator[Condition]:
    for name, value in arguments.items():
        array = as_floats(value)
        if (isinstance(value, dict | tuple | str) and not value) or getattr(array, "size", 1) == 0:
            yield _IS_EMPTY, name, ""
        elif isinstance(value, str | bool) or value is None:
            yield _HAS_VALUE, name, repr(value)[:40]
            if isinstance(value, str):
                yield from ((words, name, "") for words, holds in _OF_TEXT.items() if holds(value))
        elif array is not None:
            yield from ((words, name, value) for words, value in _of_numbers(array))
    for (name, count), (other, items) in product(arguments.items(), repeat=2):
        if type(count) is int and isinstance(items, list | str) and count > len(items):
            yield N_("`{name}` is greater than the length of `{value}`"), name, other
    lengths = [(n, len(v)) for n, v in arguments.items() if getattr(v, "ndim", 0)]
    for i, (name, length) in enumerate(lengths):
        for other, its_length in lengths[:i]:
            if length == its_length:
                yield N_("`{name}` is as long as `{value}`"), name, other


def _are_labels(array: Any) -> bool:
    """Whether the entries can only be a few, so that any longer array repeats one."""
    return array.ndim == 1 and set(array.tolist()) <= {-1, 0, 1}


def _of_numbers(array: Any) -> Iterator[tuple[str, str]]:
    low, high = array.min(), array.max()
    if max(-low, high) >= 100:
        yield N_("`{name}` holds a large number"), ""
    if not array.ndim:
        if low in (0, 1, 2):
            yield _HAS_VALUE, f"{low:g}"
        if low < 0:
            yield N_("`{name}` is negative"), ""
        return
    if low == high and low in (-1, 0, 1) and array.ndim == 1:
        yield N_("every entry of `{name}` is {value}"), f"{low:g}"
    if low >= 0:
        yield N_("`{name}` has no negative entry"), ""
    else:
        yield N_("`{name}` has a negative entry"), ""
    if not array.all():
        yield N_("`{name}` holds a 0"), ""
    if len(array) == 1:
        yield _IS_SINGLE, ""
    elif len({row.tobytes() for row in array}) < len(array) and not _are_labels(array):
        yield N_("`{name}` holds the same entry or row twice"), ""
    if array.ndim == 2 and array.shape[1] == 1:
        yield N_("`{name}` has one column"), ""
    if array.ndim == 2 and array.shape[1] == len(array):
        yield N_("`{name}` is square"), ""
