"""New arguments in the form of a hidden check's own data, for a failure that only such data shows.

They keep its shapes, signs, order, ties and rough sizes, and the pattern of letters in each word.
No number or word is worked out from more than that, so none can be worked back.
"""

import math
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from grader.diagnosis.cases.freshness import SMALL
from grader.diagnosis.cases.values import entries
from grader.diagnosis.cases.variations import Values
from grader.records.plain import is_pandas

_MOST_ENTRIES, _MOST_ROWS = 40, 120
_NEAR = 0.05  # a new number is at least this far from the one that it replaces, relatively
_WORD = re.compile(r"[^\W_]+")


def lookalikes(values: Values, public: Collection[Any], rng: random.Random) -> Iterator[Values]:
    """Versions of these arguments, and of a few of their rows at a time, that hold no secret.

    `public` are the entries that students know already. Those may stay.
    """
    for factor, keeps_small in ((1, True), (2, True), (1, False), (0.5, True), (2, False)):
        for part in _parts(values):
            old = entries(part)
            if len(old) > _MOST_ENTRIES:
                continue
            secret = {one for one in old if not (one in public or _is_common(one))}
            replaced = secret | {one for one in old if not keeps_small and _is_number(one)}
            with suppress(ArithmeticError):  # the numbers are as large as they can be
                new = _mapped(part, _replacing(replaced, factor, rng))
                if secret.isdisjoint(entries(new)) and not any(map(_repeats, new, part, values)):
                    yield new


def _is_number(entry: Any) -> bool:
    """Whether this is a number that says something, unlike 0, ±1, NaN or an infinity."""
    return isinstance(entry, int | float) and 0 < abs(entry) < math.inf and abs(entry) != 1


def _is_common(entry: Any) -> bool:
    if _is_number(entry):
        return bool(abs(entry) <= SMALL and entry % 1 == 0)
    if isinstance(entry, str):
        return not _WORD.search(entry)
    return entry is None or isinstance(entry, int | float)


def _repeats(new: Any, part: Any, whole: Any) -> bool:
    """Whether an argument is still the hidden one, though its entries are common ones."""
    found = entries(new)
    is_shuffled = len(set(found)) > 3 and Counter(found) == Counter(entries(part))
    return is_shuffled or (len(set(found)) > 1 and found == entries(whole))


def _parts(values: Values) -> Iterator[Values]:
    """The arguments whole, and then a few rows at a time of those that have the most."""
    yield values
    most = max(map(_length, values), default=0)
    for count in (3, 6):
        for start in range(0, min(most, _MOST_ROWS), count) if count < most else ():
            rows = slice(min(start, most - count), start + count)
            yield [_rows(one, rows) if _length(one) == most else one for one in values]


def _length(value: Any) -> int:
    return len(value) if isinstance(value, list) or getattr(value, "shape", None) else 0


def _rows(value: Any, rows: slice) -> Any:
    return getattr(value, "iloc", value)[rows]


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """A value of the same form, with each entry changed."""
    if isinstance(value, dict):
        return dict(_mapped(list(value.items()), change))
    if isinstance(value, list | tuple):
        return type(value)(_mapped(one, change) for one in value)
    if isinstance(value, np.ndarray):
        return np.array(_mapped(value.tolist(), change), value.dtype).reshape(value.shape)
    return value.map(change) if is_pandas(value) else change(value)


def _replacing(old: set[Any], factor: float, rng: random.Random) -> Callable[[Any], Any]:
    """A function that gives each of these numbers and texts a new one, and keeps other entries."""
    sizes = _new_sizes(sorted({abs(one) for one in old if _is_number(one)}), factor, rng)
    new_word = cache(lambda word: _new_word(word, rng))

    def in_same_case(word: re.Match[str]) -> str:
        pairs = zip(word[0], new_word(word[0].lower()), strict=False)
        return "".join(new.upper() if letter.isupper() else new for letter, new in pairs)

    def change(entry: Any) -> Any:
        if isinstance(entry, str) and entry in old:
            return _WORD.sub(in_same_case, entry)
        if _is_number(entry) and entry in old:
            return type(entry)(math.copysign(sizes[abs(entry)], entry))
        return entry

    return change


def _new_sizes(sizes: list[float], factor: float, rng: random.Random) -> dict[float, float]:
    """New positive numbers in the same order. Those that were close together stay so."""
    new: dict[float, float] = {}
    for below, size in zip([0, *sizes], sizes, strict=False):
        drawn, floor, gap = _about(size, factor, rng), new.get(below, 0), size - below
        if drawn <= floor or gap < size / 100:
            drawn = float(f"{floor + _about(gap, 1, rng):.12g}")
        new[size] = math.ceil(drawn) if size % 1 == 0 else drawn
    return new


def _about(size: float, factor: float, rng: random.Random) -> float:
    """A round number between the powers of two on either side of `size`, times `factor`."""
    low = factor * 2.0 ** math.floor(math.log2(size))
    while True:
        drawn = float(f"{rng.uniform(low, 2 * low):.2g}")
        if abs(drawn - size) > _NEAR * size:
            return drawn


def _new_word(word: str, rng: random.Random) -> str:
    """A word whose letters and digits repeat as this one's do, each from its own alphabet."""
    new: dict[str, str] = {}
    for letter in dict.fromkeys(word):
        block = map(chr, range(ord(letter) & ~63, (ord(letter) | 63) + 1))
        alphabet = [c for c in block if unicodedata.category(c) == unicodedata.category(letter)]
        new[letter] = rng.choice([c for c in alphabet if c not in new.values()])
    return "".join(map(new.__getitem__, word))
