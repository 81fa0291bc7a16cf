"""Narrowing down where a fault is, when no small edit repairs it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from grader.diagnosis.cases.case import Case
from grader.diagnosis.examining.intermediates import Comparison
from grader.diagnosis.examining.outline import lines_behind, statements
from grader.diagnosis.examining.sites import Site
from grader.diagnosis.examining.slips import Slip
from grader.diagnosis.examining.traced import Traced


def by_intermediates(
    traced: Traced, name: str, comparison: Comparison, wrong: list[Case]
) -> dict[str, Any]:
    """What the solution's intermediate values show, and the lines that they leave in doubt."""
    right, source = comparison.right_variables(), traced.definitions[name].source
    culprit, is_enough = comparison.culprit(wrong)
    if not (culprit or right):
        return {}
    found = list(statements(map(traced.definition, traced.definitions)))
    cleared = {site.line for site in right}
    if culprit:
        text = traced.text_of(culprit) if culprit.kind != "assign" else culprit.name
        lines = set(lines_behind(found, re.findall(r"\w+", text), cleared))
        lines = {line for line in lines if line < culprit.line}
        lines |= set() if culprit.kind == "name" else {culprit.line}
        remark = ("value" if is_enough else "value_mostly", culprit.source, culprit.line, text)
    else:
        lines = set(lines_behind(found, [name], cleared))
        remark = ("right_so_far", right[-1].source, right[-1].line, right[-1].name)
    is_one_text = all(one.source == source for one in traced.definitions.values())
    suspects = [(source, line) for line in sorted(lines) if is_one_text]
    return {"intermediates": [remark], "suspects": suspects} if remark[3] else {}


def deciding_branch(traced: Traced, right: list[Case], wrong: list[Case]) -> Iterator[Slip]:
    """An `if` that goes one way in every case that is wrong, and in none that is right."""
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
    for site, way in reversed(list(product(branches, (True, False)))):
        if (site, way) in always and sum((site, way) in one for one in in_right) <= len(right) / 4:
            yield "if_true" if way else "if_false", site.source, site.line, ""
            return
