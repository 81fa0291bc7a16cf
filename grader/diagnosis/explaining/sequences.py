"""How a wrong list, text or dict differs from the right one, where its length may be the fault."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.i18n import N_, _

Test = Callable[[Any, Any], Any]  # of the student's result and the right one
_FEWEST_CASES = 3


def _is_part(short: Sequence[Any], long: Sequence[Any]) -> bool:
    """Whether the first is the second with something left out."""
    rest = iter(long)
    return len(short) < len(long) and all(one in rest for one in short)


def _starts(short: Sequence[Any], long: Sequence[Any]) -> bool:
    return len(short) < len(long) and short == long[: len(short)]


_OF_TEXTS: dict[str, Test] = {
    N_("Your text is right but for capital letters."): lambda a, b: a.lower() == b.lower(),
    N_("Your text is right but for its spaces."): lambda a, b: (
        "".join(a.split()) == "".join(b.split())
    ),
}
_OF_SEQUENCES: dict[str, Test] = {
    N_("Your result is right as far as it goes, but stops too early."): _starts,
    N_("Your result is right, and then goes on too long."): lambda a, b: _starts(b, a),
    N_("Your result is right, but lacks the beginning."): lambda a, b: _starts(a[::-1], b[::-1]),
    N_("Your result is right, but has something extra at the start."): lambda a, b: _starts(
        b[::-1], a[::-1]
    ),
    N_("Your result leaves something out. What it has is right, and in order."): _is_part,
    N_("Your result has all that it should, and something that it should not."): lambda a, b: (
        _is_part(b, a)
    ),
    N_("Your result has the right items, in another order."): lambda a, b: (
        sorted(map(repr, a)) == sorted(map(repr, b))
    ),
}
_OF_DICTS: dict[str, Test] = {
    N_("Your dict has the right keys, and some wrong values."): lambda a, b: a.keys() == b.keys(),
    N_("Your dict lacks some keys."): lambda a, b: a.keys() < b.keys(),
    N_("Your dict has keys that it should not have."): lambda a, b: a.keys() > b.keys(),
}
_TESTS: dict[type, dict[str, Test]] = {
    str: _OF_TEXTS | _OF_SEQUENCES,
    list: _OF_SEQUENCES,
    dict: _OF_DICTS,
}


def sequence_relation(results: Sequence[tuple[Case, Any]]) -> list[str]:
    """A sentence that is true of every wrong result, or none."""
    wrong = [(_plain(got), _plain(c.expected)) for c, got in results if not c.accepts(got)]
    kinds = {type(one) for pair in wrong for one in pair}
    # An empty result is a part of anything.
    telling = {repr(right) for got, right in wrong if got and right}
    if len(kinds) != 1 or len(telling) < _FEWEST_CASES:
        return []
    tests = _TESTS.get(kinds.pop(), {}).items()
    return [_(words) for words, holds in tests if all(holds(*pair) for pair in wrong)][:1]


def _plain(value: Any) -> Any:
    """The value with lists in place of its arrays, so that `==` gives one answer."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    return [_plain(one) for one in value] if isinstance(value, list | tuple) else value
