"""New arguments in the form of a hidden check's own data, for a failure that only such data shows.

They keep its shapes, signs, order, ties and rough sizes, and the pattern of letters in each word.
No number or word is worked out from more than that, so none can be worked back.
"""

import math
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any

import numpy as np

from grader.diagnosis.cases.freshness import SMALL
from grader.diagnosis.cases.values import entries
from grader.diagnosis.cases.variations import PROPERTIES, Values
from grader.records.plain import is_pandas
from grader.records.topic import Exercise

_MOST_ENTRIES, _MOST_ROWS = 40, 120
_MOST_LABELS = 3  # more different small whole numbers than this are data, and not labels
_NEAR = 0.05  # a new number is at least this far from the one that it replaces, relatively
_DATE_FIELDS = {
    "year": range(1970, 2100),
    "month": range(1, 13),
    "day": range(1, 29),
    "hour": range(24),
    "minute": range(60),
    "second": range(60),
    "microsecond": range(_MOST_ENTRIES),
}
_WORD = re.compile(r"[^\W_]+")


def lookalikes(values: Values, public: Collection[Any], rng: random.Random) -> Iterator[Values]:
    """Versions of these arguments, and of a few of their rows at a time, that hold no secret.

    `public` are the entries that students know already. Those may stay.
    """
    letters = sorted(set("".join(one for one in public if isinstance(one, str)).lower()))
    whole = list(map(entries, values))
    small = {one for one in set().union(*whole) if _is_number(one) and _is_common(one)}
    settings = {one for one in values if type(one) is int}
    small_data = small - settings if len(small) > _MOST_LABELS else set()
    for factor, keeps_small in ((1, True), (2, True), (1, False), (0.5, True), (2, False)):
        for part in _parts(values):
            old = entries(part)
            if len(old) > _MOST_ENTRIES:
                continue
            secret = {one for one in old if not (one in public or _is_common(one))}
            replaced = secret | (small_data if keeps_small else set(filter(_is_number, old)))
            with suppress(ArithmeticError, LookupError, ValueError):  # no new value is left
                change = _replacing([one for one in old if one in replaced], factor, letters, rng)
                new = [_adding_up_like(_mapped(one, change), one) for one in part]
                found = entries(new)
                is_new = secret.isdisjoint(found) and (found != old or part is not values)
                if is_new and not any(map(_repeats, new, part, whole)):
                    yield new


def stated_entries(exercise: Exercise) -> set[Any]:
    """The numbers and the quoted texts in an exercise's docstrings, such as a threshold."""
    text = " ".join(words for doc in exercise.docs.values() for words in doc.values())
    numbers = map(float, re.findall(r"-?\d+(?:\.\d+)?", text))
    return {*numbers, *re.findall(r"""["'](\w+)["']""", text)}


def is_trivial(values: Values, public: Collection[Any]) -> bool:
    """Whether these arguments hold no data: each is empty, or one value that is no secret."""
    distinct = [set(entries(value)) for value in values]
    is_known = all(one in public or _is_common(one) for found in distinct for one in found)
    return is_known and all(len(found) <= 1 for found in distinct)


def _is_number(entry: Any) -> bool:
    """Whether this is a number that says something, unlike 0, ±1, NaN or an infinity."""
    return isinstance(entry, int | float) and 0 < abs(entry) < math.inf and abs(entry) != 1


def _is_common(entry: Any) -> bool:
    if _is_number(entry):
        return bool(abs(entry) <= SMALL and entry % 1 == 0)
    if isinstance(entry, str):
        return not _WORD.search(entry)
    return entry is None or isinstance(entry, int | float)


def _repeats(new: Any, part: Any, whole: list[Any]) -> bool:
    """Whether an argument is still the hidden one, though its entries are common ones."""
    found = entries(new)
    is_shuffled = len(set(found)) > 3 and Counter(found) == Counter(entries(part))
    return is_shuffled or (len(set(found)) > 1 and found == whole)


def _adding_up_like(new: Any, old: Any) -> Any:
    """The new array, with rows that add up to 1 if the old one's did."""
    is_floats = isinstance(old, np.ndarray) and old.dtype.kind == "f" and old.size
    if is_floats and PROPERTIES["adds up to 1"](old):
        return new / new.sum(axis=-1, keepdims=True)
    return new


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
    if not is_pandas(value):
        return value[rows]
    is_numbered = list(value.index) == list(range(len(value)))
    return value.iloc[rows].reset_index(drop=True) if is_numbered else value.iloc[rows]


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """A value of the same form, with each entry changed."""
    if isinstance(value, dict):
        return dict(_mapped(list(value.items()), change))
    if isinstance(value, list | tuple):
        return type(value)(_mapped(one, change) for one in value)
    if isinstance(value, np.ndarray):
        return np.array(_mapped(value.tolist(), change), value.dtype).reshape(value.shape)
    return value.map(change) if is_pandas(value) else change(value)


def _replacing(
    old: list[Any], factor: float, letters: list[str], rng: random.Random
) -> Callable[[Any], Any]:
    """A function that changes each of these numbers, texts and dates, and no other entry."""
    sizes = _new_sizes(sorted({abs(one) for one in old if _is_number(one)}), factor, rng)
    texts = " ".join(one for one in old if isinstance(one, str))
    words = _new_words(dict.fromkeys(map(str.lower, _WORD.findall(texts))), letters, rng)
    dates = _new_dates([one for one in old if isinstance(one, date)], rng)

    def in_same_case(word: re.Match[str]) -> str:
        pairs = zip(word[0], words[word[0].lower()], strict=False)
        return "".join(new.upper() if letter.isupper() else new for letter, new in pairs)

    def change(entry: Any) -> Any:
        if isinstance(entry, str) and entry in old:
            return _WORD.sub(in_same_case, entry)
        if _is_number(entry) and entry in old:
            return type(entry)(math.copysign(sizes[abs(entry)], entry))
        return dates.get(entry, entry) if isinstance(entry, date) else entry

    return change


def _new_sizes(sizes: list[float], factor: float, rng: random.Random) -> dict[float, float]:
    """New positive numbers in the same order. Those that were close together stay so."""
    new: dict[float, float] = {}
    for below, size in zip([0, *sizes], sizes, strict=False):
        drawn, floor, gap = _about(size, factor, rng), new.get(below, 0), size - below
        if drawn <= floor or gap < size / 100:
            drawn = float(f"{floor + _about(gap, 1, rng):.12g}")
        if size % 1 == 0:  # rounding up must not give the old number back
            drawn = math.ceil(drawn) + (math.ceil(drawn) == size)
        new[size] = drawn
    return new


def _about(size: float, factor: float, rng: random.Random) -> float:
    """A round number between the powers of two on either side of `size`, times `factor`."""
    low = factor * 2.0 ** math.floor(math.log2(size))
    while True:
        drawn = float(f"{rng.uniform(low, 2 * low):.2g}")
        if abs(drawn - size) > _NEAR * size:
            return drawn


def _new_dates(dates: list[date], rng: random.Random) -> dict[date, date]:
    """New dates and times, whose years, months and so on compare as those of the old ones do."""
    fields: dict[date, dict[str, Any]] = {one: {} for one in dates}
    for name, possible in _DATE_FIELDS.items():
        having = [one for one in dates if hasattr(one, name)]
        old = sorted({getattr(one, name) for one in having})
        if name == "year" and old:  # about as many years apart, as a loop may count the days
            possible = possible[rng.randrange(30) :][: 2 ** (old[-1] - old[0]).bit_length()]
        new = dict(zip(old, sorted(rng.sample(possible, len(old))), strict=True))
        for one in having:
            fields[one][name] = new[getattr(one, name)]
    return {one: one.replace(**fields[one]) for one in dates}


def _new_words(words: Iterable[str], familiar: list[str], rng: random.Random) -> dict[str, str]:
    """A new word for each. One that holds a shorter one still does."""
    new: dict[str, str] = {}
    for word in sorted(words, key=len):
        inner = max((one for one in new if one in word), key=len, default="")
        start = dict(zip(inner, new.get(inner, ""), strict=True))
        new[word] = _new_word(word, start, familiar, rng)
    return new


def _new_word(word: str, start: dict[str, str], familiar: list[str], rng: random.Random) -> str:
    """A word whose letters and digits repeat as this one's do, each from its own alphabet.

    `start` has the letters that are settled. `familiar` ones come first, since an exercise may
    allow no others.
    """
    new = dict(start)
    for letter in dict.fromkeys(one for one in word if one not in start):
        kind = _kind_of(letter)
        unused = [one for one in familiar if _kind_of(one) == kind and one not in new.values()]
        unused = unused or [one for one in _alphabet(kind) if one not in new.values()]
        new[letter] = rng.choice(unused)
    return "".join(map(new.__getitem__, word))


def _kind_of(letter: str) -> tuple[bool, bool, str, str]:
    """What the letters of one alphabet have in common, such as being Hangul."""
    script = unicodedata.name(letter, "").partition(" ")[0]
    is_composed = unicodedata.normalize("NFD", letter) != letter  # a syllable, and not part of one
    return letter.isascii(), is_composed, unicodedata.category(letter), script


@cache
def _alphabet(kind: tuple[bool, bool, str, str]) -> list[str]:
    letters = map(chr, range(128 if kind[0] else 2**16))
    return [one for one in letters if one.isalnum() and _kind_of(one) == kind]
