"""Narrowing down where a fault is, when no small edit repairs it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from grader.diagnosis.cases.case import Case
from grader.diagnosis.examining.flow import Access, Flow
from grader.diagnosis.examining.intermediates import Comparison
from grader.diagnosis.examining.outline import lines_behind, statements
from grader.diagnosis.examining.report import Remark
from grader.diagnosis.examining.sites import Site
from grader.diagnosis.examining.traced import Traced
from grader.records.calls import Place


def by_intermediates(
    traced: Traced, comparison: Comparison, wrong: list[Case]
) -> tuple[list[Remark], list[Place]]:
    """What the solution's intermediate values show, and the lines that they leave in doubt."""
    flow = traced.as_written[1] if traced.as_written else Flow([])
    right = [site for site in comparison.right_variables(named=True) if _is_settled(site, flow)]
    right = right if all(case.one_answer for case in wrong) else []
    # A variable that is filled in later could be given the finished result.
    filled = {one.name for one in flow.mentions if one.access is Access.STORE}
    starts = {line for name in filled for line in flow.lines(name, Access.BIND)}
    culprit, mends_all = comparison.culprit(wrong, starts)
    if not (culprit or right):
        return [], []
    found = list(statements(map(traced.definition, traced.definitions)))
    cleared = {site.place.line for site in right}
    if culprit:
        text = culprit.name if culprit.kind == "assign" else traced.text_of(culprit)
        remark = Remark("value" if mends_all else "value_mostly", culprit.place, text)
        behind = lines_behind(found, re.findall(r"\w+", text), cleared)
        lines = [line for line in behind if line < culprit.place.line]
        if culprit.kind != "name":  # merely reading a variable is no fault
            lines.append(culprit.place.line)
    else:
        remark = Remark("right_so_far", right[-1].place, right[-1].name)
        lines = lines_behind(found, [traced.name], cleared)
    # The numbers of lines mean nothing where the definitions lie in several cells.
    is_one_text = len({one.place.source for one in traced.definitions.values()}) == 1
    suspects = [Place(remark.place.source, line) for line in lines if is_one_text]
    return ([remark], suspects) if remark.name else ([], [])


def _is_settled(assignment: Site, flow: Flow) -> bool:
    """Whether it works out a value, which its variable then keeps."""
    changes = flow.lines(assignment.name, Access.BIND, Access.STORE, Access.UPDATE)
    is_copy = getattr(assignment.operands[0], "kind", "name") == "name"
    return changes <= {assignment.place.line} and not is_copy


def deciding_branch(traced: Traced, right: list[Case], wrong: list[Case]) -> Iterator[Remark]:
    """An `if` that goes one way in every case that is wrong, and in few that are right."""
    branches = [site for site in traced.sites if site.kind == "if"]
    if not branches or len(right) < 2 or len(wrong) < 2:
        return

    def ways_taken(case: Case) -> set[tuple[Site, bool]]:
        taken: set[tuple[Site, bool]] = set()

        def note(site: Site, test: Any) -> bool:
            taken.add((site, bool(test)))
            return bool(test)

        traced.run(case, {site: partial(note, site) for site in branches})
        return taken

    always = set.intersection(*map(ways_taken, wrong))
    in_right = list(map(ways_taken, right)) if always else []
    with_else = {place for one in traced.definitions.values() for place in one.with_else}
    for site, way in reversed(list(product(branches, (True, False)))):
        if not way and site.place not in with_else:  # no code of its own runs that way
            continue
        # A call that is too small to reach the `if` shows nothing about it.
        reached = [one for one in in_right if {(site, True), (site, False)} & one]
        is_rare = sum((site, way) in one for one in reached) <= len(reached) / 4
        if (site, way) in always and len(reached) >= 2 and is_rare:
            yield Remark("if_true" if way else "if_false", site.place)
            return
