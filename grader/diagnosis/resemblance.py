"""Known mistakes that the judge cannot name: two at once, or one from a neighbouring exercise."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from grader.diagnosis.cases import PROBES, Casebook, Symptom, close, numbers
from grader.i18n import _, say

_FEWEST_CASES = 3


def known_mistakes(casebook: Casebook, results: Sequence[Any], *, pairs: bool = False) -> list[str]:
    """The sentences of the one mistake, or else the one pair of them, that gives these results."""
    got = _joined(results[:PROBES])
    right = _joined([case.expected for case in casebook.cases[:PROBES]])
    wrong = [
        case
        for case, one in zip(casebook.cases[:PROBES], results, strict=False)
        if not case.accepts(one)
    ]
    if got is None or len(wrong) < _FEWEST_CASES or len(set(got)) < _FEWEST_CASES:
        return []
    known = [(one, _joined(one.results)) for one in casebook.symptoms]
    alike = [(one, found) for one, found in known if found is not None and found.size == got.size]
    same = [one for one, found in alike if close(got, found)]
    if same:
        return [_sentence(same[0])] if len(same) == 1 else []
    if not pairs or right is None or right.size != got.size:
        return []
    # Mistakes in two terms of a sum add up, and mistakes in two factors multiply.
    both = [
        (first, second)
        for (first, a), (second, b) in combinations(alike, 2)
        if close(got + right, a + b) or (right.all() and close(got, a * b / right))
        if not close(a, b)
    ]
    return list(map(_sentence, both[0])) if len(both) == 1 else []


def _sentence(symptom: Symptom) -> str:
    advice = say(symptom.explanation)
    if not symptom.neighbour:
        return advice
    lead = _("This looks like a mistake that is known from `{name}`:", name=symptom.neighbour)
    return f"{lead} {advice}"


def _joined(results: Sequence[Any]) -> Any:
    found = numbers(tuple(results))
    return found if found is not None and np.isfinite(found).all() else None
