"""Known mistakes that the judge cannot name: two at once, or one from a neighbouring exercise."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from grader.checks.compare import alike
from grader.diagnosis.cases.case import PROBES, Casebook, KnownResults
from grader.diagnosis.cases.values import as_floats, close, flattened, is_finite
from grader.i18n import _, say
from grader.records.topic import Mistake

_FEWEST_CASES = 3


def known_mistakes(casebook: Casebook, results: Sequence[Any], *, pairs: bool = False) -> list[str]:
    """The sentences of the one mistake, or else the one pair of them, that gives these results."""
    got = _joined(results[:PROBES])
    right = _joined([case.expected for case in casebook.probes])
    wrong = sum(not case.accepts(one) for case, one in zip(casebook.probes, results, strict=False))
    if got is None or wrong < _FEWEST_CASES or len(set(got)) < _FEWEST_CASES:
        return []
    known = zip(casebook.known_results, casebook.known_numbers, strict=True)
    sized = [(one, found) for one, found in known if found is not None and found.size == got.size]
    same = [one for one, found in sized if close(got, found)]
    if same:  # in another shape, the same numbers come from another mistake
        is_sure = len(same) == 1 and _shapes(same[0].results) == _shapes(results)
        return [_sentence(same[0])] if is_sure else []
    if not pairs or right is None or right.size != got.size:
        return []
    # Mistakes in two terms of a sum add up, and mistakes in two factors multiply.
    total, can_divide = got + right, right.all()
    both = [
        (first, second)
        for (first, a), (second, b) in combinations(sized, 2)
        if close(total, a + b) or (can_divide and close(got, a * b / right))
        if not close(a, b)
    ]
    return list(map(_sentence, both[0])) if len(both) == 1 else []


def rules_out(casebook: Casebook, results: Sequence[Any], mistake: Mistake) -> bool:
    """Whether the entries of `Report.results` are unlike what this known mistake returns."""
    own = (one for one in casebook.known_results if not one.neighbour)
    known = next((one.results for one in own if one.explanation == mistake.explanation), [])
    return any(
        not alike(result[0], wrong)
        for case, result, wrong in zip(casebook.cases, results, known, strict=False)
        if case.one_answer and isinstance(result, list) and wrong is not None
    )


def _sentence(known: KnownResults) -> str:
    advice = say(known.explanation)
    if not known.neighbour:
        return advice
    lead = _("This looks like a mistake that is known from `{name}`:", name=known.neighbour)
    return f"{lead} {advice}"


def _shapes(results: Sequence[Any]) -> list[Any]:
    return [getattr(as_floats(one), "shape", None) for one in results[:PROBES]]


def _joined(results: Sequence[Any]) -> Any:
    found = flattened(tuple(results))
    return found if is_finite(found) else None
