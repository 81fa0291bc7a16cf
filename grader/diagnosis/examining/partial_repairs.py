"""Edits that leave a function wrong, but mend so much of it that their line has a fault."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from grader.diagnosis.cases.case import Case
from grader.diagnosis.examining.progress import is_right, wrong_entries
from grader.diagnosis.examining.repair import Search, place_of
from grader.diagnosis.examining.report import Remark
from grader.diagnosis.examining.traced import Edit, is_move

_STEPS = 12_000
_FEWEST_CALLS, _FEWEST_MENDED = 3, 5


def partial_repairs(
    search: Search, results: Mapping[Case, Any], wrong: Collection[Case]
) -> list[Remark]:
    """The lines where a lead mends most of the wrong calls, or else many wrong numbers."""
    search.allow(_STEPS)
    tests = {
        "partial_repair": partial(_mends_most, search, results, wrong),
        "some_entries": partial(_mends_entries, search, results),
    }
    for kind, mends in tests.items():
        found: list[Remark] = []
        # A moved statement changes several lines, and none of them need have the fault.
        for lead in (one for one in search.leads if not is_move(one.edit)):
            remark = Remark(kind, place_of(lead.edit))
            if remark not in found and mends(lead.edit):
                found.append(remark)
        if found:
            return found
    return []


def _mends_most(
    search: Search, cases: Collection[Case], wrong: Collection[Case], edit: Edit
) -> bool:
    """Whether it spoils no call, and mends two thirds of the wrong ones."""
    misses_left = min(len(wrong) // 3, len(wrong) - _FEWEST_MENDED)
    for case in cases:
        if misses_left < 0 or search.is_spent:
            return False
        if not is_right(case, search.run(edit, case)):
            misses_left = misses_left - 1 if case in wrong else -1
    return misses_left >= 0


def _mends_entries(search: Search, results: Mapping[Case, Any], edit: Edit) -> bool:
    """Whether it spoils no number, and mends various ones in half of the wrong calls."""
    mended: list[set[float]] = []
    for case, result in results.items():
        before = wrong_entries(case, result)
        if before is None or not case.one_answer:
            continue
        after = None if search.is_spent else wrong_entries(case, search.run(edit, case))
        if after is None or (after & ~before).any():
            return False
        if before.any():
            mended.append(set(case.numbers[before & ~after]))
    is_usual = sum(map(bool, mended)) >= max(len(mended) / 2, _FEWEST_CALLS)
    return is_usual and len(set().union(*mended)) >= _FEWEST_MENDED
