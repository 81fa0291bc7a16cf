"""The part of a diagnosis that runs beside the student's code: in grading, inside a worker.

It is one operation that a `Student` answers. The request and the report are plain data.
"""

import io
import random
import re
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from grader.diagnosis import slips
from grader.diagnosis.cases import PROBES, Case, numbers
from grader.diagnosis.outline import lines_behind, statements
from grader.diagnosis.repair import Search, is_library_call, is_right
from grader.diagnosis.sites import Site
from grader.diagnosis.specimen import MOST_STEPS_IN_A_RUN, Failed, Specimen
from grader.diagnosis.steps import OutOfSteps, count_calls
from grader.diagnosis.waypoints import Comparison
from grader.records.plain import decode
from grader.runner.calling import OPERATIONS

EXAMINE = "examine"
RAISED, UNKNOWN = "raised", "unknown"  # in a report, in place of a case's one result
_STEPS_FOR_CASES = 60_000
_STEPS_FOR_SEARCH = 60_000


def enable_examination() -> None:
    """Let student code in this process be examined."""
    OPERATIONS[EXAMINE] = examine


def examine(function: Any, name: str, texts: dict[str, str] | None, request: Any) -> Any:
    """Run a function on the cases of the request and, if that asks for it, look for the cause."""
    specimen = Specimen.of(function, name, texts)
    if specimen is None:
        return None
    if request["timed_out"] and not any(one.has_while for one in specimen.definitions.values()):
        return None  # whatever took the time, no step would count it
    if request["seconds"]:
        specimen.steps.deadline = time.monotonic() + request["seconds"]
    definition = specimen.definitions[name]
    cases = [Case(*row) for row in request["cases"]]
    with _undisturbed():
        results, costs = _run_cases(specimen, cases)
        report: dict[str, Any] = {
            "results": list(map(_reported, results)),
            "home": (definition.source, definition.line),
        }
        if request["explain"]:
            report |= _explain(specimen, name, cases[: len(results)], results, costs, request)
    return report


@contextmanager
def _undisturbed() -> Iterator[None]:
    """The same random numbers every time, nothing printed, and no trace of either afterwards."""
    states, nowhere = (np.random.get_state(), random.getstate()), io.StringIO()
    np.random.seed(0)
    random.seed(0)
    try:
        quiet = warnings.catch_warnings(action="ignore")
        with redirect_stdout(nowhere), redirect_stderr(nowhere), np.errstate(all="ignore"), quiet:
            yield
    finally:
        np.random.set_state(states[0])
        random.setstate(states[1])


def _run_cases(specimen: Specimen, cases: Sequence[Case]) -> tuple[list[Any], list[int]]:
    """The result of each case and its steps, for as many cases as there are steps for."""
    seen = specimen.observe(cases[0], {})
    if isinstance(seen.result, Failed) and isinstance(seen.result.error, NotImplementedError):
        raise seen.result.error  # the runner then looks for the function in a notebook
    if any(map(is_library_call, seen.first.values())):
        calls = count_calls(lambda: specimen.run(cases[0], {}), _STEPS_FOR_CASES // 4)
        specimen.library_steps = calls
    results, costs = [], []
    for case in cases:
        before = specimen.steps.taken
        results.append(specimen.run(case, {}))
        costs.append(specimen.steps.taken - before)
        if sum(costs) > _STEPS_FOR_CASES or specimen.steps.is_late:
            break
    return results, costs


def _reported(result: Any) -> Any:
    if isinstance(result, Failed):
        return UNKNOWN if isinstance(result.error, OutOfSteps) else RAISED
    return [result]


def _explain(
    specimen: Specimen,
    name: str,
    cases: list[Case],
    results: list[Any],
    costs: list[int],
    request: Any,
) -> dict[str, Any]:
    # Where several answers are right, a difference only counts if a check has failed on it.
    wrong = [
        i
        for i, (case, result) in enumerate(zip(cases, results, strict=True))
        if (case.one_answer or i == request["failed"] or _reported(result) == RAISED)
        and (request["timed_out"] or _reported(result) != UNKNOWN)
        and not is_right(case, result)
    ]
    if not wrong:
        return {}
    # The run that the student is shown is the one to explain. The search wants a quick one.
    shown = request["failed"] if request["failed"] in wrong else wrong[0]
    first = min(wrong, key=lambda i: (costs[i] // 300, i >= PROBES, cases[i].public))
    runs = {i: specimen.observe(cases[i], {}) for i in dict.fromkeys([shown, first])}
    found = list(slips.certain_slips(specimen, cases[shown], runs[shown]))
    if _reported(results[shown]) == UNKNOWN:
        found += slips.endless_loop(runs[shown])
        costs = [min(cost, MOST_STEPS_IN_A_RUN // 100) for cost in costs]
    if found:
        return {"certain": found[:1]}
    order = [first, *(i for i in range(len(cases)) if i != first)]
    order = [i for i in order if i in wrong or is_right(cases[i], results[i])]
    symptoms = [numbers(known[first]) for known in request["symptoms"] if first < len(known)]
    search = Search(
        specimen, [cases[i] for i in order], [costs[i] for i in order], symptoms, _STEPS_FOR_SEARCH
    )
    repairs = search.repairs(runs[first])
    found = list(slips.likely_slips(cases[shown], runs[shown]))
    comparison = partial(Comparison, specimen, cases[:PROBES])
    waypoints = partial(decode, request["waypoints"].encode())
    if len(repairs) > 1:  # a line whose value is right is not where the fault is
        right = {site.line for site in comparison(waypoints()).right_variables()}
        repairs = [one for one in repairs if one.sites[0].line not in right] or repairs
    report: dict[str, Any] = {
        "repairs": [[one.slip, [(s.source, s.line) for s in one.sites]] for one in repairs],
        "likely": found[:1],
    }
    if repairs and len(repairs[0].edits) == 2:
        report["halfway"] = [
            [_reported(specimen.run(case, edit)) for case in cases[:PROBES]]
            for edit in repairs[0].edits
        ]
    if not repairs and not specimen.steps.is_late:
        report["hints"] = [
            *_deciding_branch(specimen, [(cases[i], i in wrong) for i in order]),
            *slips.unused_names(specimen, name),
        ]
        if sum(costs[:PROBES]) < _STEPS_FOR_SEARCH / 10:
            report |= _narrow_down(specimen, name, comparison(waypoints()), wrong)
    return report


def _narrow_down(
    specimen: Specimen, name: str, comparison: Comparison, wrong: list[int]
) -> dict[str, Any]:
    """What the solution's intermediate values show, and the lines that they leave in doubt."""
    right, source = comparison.right_variables(), specimen.definitions[name].source
    culprit = comparison.culprit([i for i in wrong if i < PROBES])
    if not (culprit or right):
        return {}
    found = list(statements(map(specimen.definition, specimen.definitions)))
    cleared = {site.line for site in right}
    if culprit:
        text = culprit.name if culprit.kind == "assign" else specimen.text_of(culprit)
        lines = {culprit.line, *lines_behind(found, re.findall(r"\w+", text), cleared)}
        lines = {line for line in lines if line <= culprit.line}
        remark = ("culprit", culprit.source, culprit.line, text)
    else:
        lines = set(lines_behind(found, [name], cleared))
        remark = ("right", right[-1].source, right[-1].line, right[-1].name)
    is_one_text = all(one.source == source for one in specimen.definitions.values())
    suspects = [(source, line) for line in sorted(lines) if is_one_text]
    return {"waypoints": [remark], "suspects": suspects} if remark[3] else {}


def _deciding_branch(specimen: Specimen, cases: list[tuple[Case, bool]]) -> Iterator[slips.Slip]:
    """An `if` that goes one way in the cases that are wrong, and in nearly none of the others."""
    branches = [site for site in specimen.sites if site.kind == "if"]
    right_count = sum(not is_wrong for _case, is_wrong in cases)
    if not branches or right_count < 3 or len(cases) - right_count < 2:
        return
    taken: list[set[tuple[Site, bool]]] = []

    def note(site: Site, test: Any) -> bool:
        taken[-1].add((site, bool(test)))
        return bool(test)

    for case, _is_wrong in cases:
        taken.append(set())
        specimen.run(case, {site: partial(note, site) for site in branches})
    for site, way in product(branches, (True, False)):
        went = [
            is_wrong
            for (_case, is_wrong), ways in zip(cases, taken, strict=True)
            if (site, way) in ways
        ]
        if sum(went) == len(cases) - right_count and went.count(False) <= right_count / 4:
            yield "if_true" if way else "if_false", site.source, site.line, ""
            return
