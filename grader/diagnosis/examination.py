"""The part of a diagnosis that runs beside the student's code: in grading, inside a worker.

It is one operation that a `Student` answers. The request and the report are plain data.
"""

import io
import random
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from grader.diagnosis import narrowing, slips
from grader.diagnosis.cases import PROBES, Case, numbers
from grader.diagnosis.repair import Search, is_library_call, is_right
from grader.diagnosis.specimen import MOST_STEPS_IN_A_RUN, Failed, Specimen
from grader.diagnosis.steps import OutOfSteps, count_calls
from grader.diagnosis.waypoints import Comparison
from grader.records.plain import decode
from grader.runner.calling import OPERATIONS

EXAMINE = "examine"
RAISED, UNKNOWN = "raised", "unknown"  # in a report, in place of a case's one result
_STEPS_FOR_CASES = 60_000
_STEPS_FOR_SEARCH = 40_000


@dataclass
class Request:
    """What an examination is given, besides the code."""

    cases: list[list[Any]]  # each as `Case.row` gives it
    explain: bool  # otherwise only the cases are run
    failed: int | None = None  # the case that the student's feedback quotes
    symptoms: Sequence[str] = ()  # `Casebook.symptoms_by_probe`
    waypoints: str = "[]"
    timed_out: bool = False
    seconds: float = 0  # 0 for no deadline


def enable_examination() -> None:
    """Let student code in this process be examined."""
    OPERATIONS[EXAMINE] = examine


def examine(function: Any, name: str, texts: dict[str, str] | None, fields: Any) -> Any:
    """Run a function on the cases of the request and, if that asks for it, look for the cause."""
    request = Request(**fields)
    specimen = Specimen.of(function, name, texts)
    if specimen is None:
        return None
    if request.timed_out and not any(one.has_while for one in specimen.definitions.values()):
        return None  # whatever took the time, no step would count it
    if request.seconds:
        specimen.steps.deadline = time.monotonic() + request.seconds
    definition = specimen.definitions[name]
    cases = [Case(*row) for row in request.cases]
    with _undisturbed():
        results, costs = _run_cases(specimen, cases)
        report: dict[str, Any] = {
            "results": list(map(_reported, results)),
            "home": (definition.source, definition.line),
        }
        if request.explain:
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
    request: Request,
) -> dict[str, Any]:
    # Where several answers are right, a difference only counts if a check has failed on it.
    wrong = [
        i
        for i, (case, result) in enumerate(zip(cases, results, strict=True))
        if (case.one_answer or i == request.failed or _reported(result) == RAISED)
        and (request.timed_out or _reported(result) != UNKNOWN)
        and not is_right(case, result)
    ]
    if not wrong:
        return {}
    # The run that the student is shown is the one to explain. The search wants a quick one.
    shown = next((i for i in wrong if i == request.failed), wrong[0])
    first = min(wrong, key=lambda i: (costs[i] // 100, i >= PROBES, cases[i].public))
    runs = {i: specimen.observe(cases[i], {}) for i in dict.fromkeys([shown, first])}
    found = list(slips.certain_slips(specimen, cases[shown], runs[shown]))
    if _reported(results[shown]) == UNKNOWN:
        found += slips.endless_loop(runs[shown])
        costs = [min(cost, MOST_STEPS_IN_A_RUN // 100) for cost in costs]
    if found:
        return {"certain": found[:1]}
    order = [first, *(i for i in range(len(cases)) if i != first)]
    order = [i for i in order if i in wrong or is_right(cases[i], results[i])]
    known = request.symptoms[first : first + 1]
    symptoms = [numbers(one) for encoded in known for one in decode(encoded.encode())]
    search = Search(
        specimen, [cases[i] for i in order], [costs[i] for i in order], symptoms, _STEPS_FOR_SEARCH
    )
    repairs = search.repairs(runs[first])
    found = list(slips.likely_slips(cases[shown], runs[shown]))
    comparison = partial(Comparison, specimen, cases[:PROBES])
    waypoints = partial(decode, request.waypoints.encode())
    # A line whose value is right is not where the fault is.
    if len(repairs) > 1 and not repairs[0].slip:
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
    report["hints"] = list(slips.unused_names(specimen, name))
    if not repairs and not specimen.steps.is_late:
        if site := search.partial_repair([cases[i] for i in wrong]):
            report["likely"].append(("partial_repair", site.source, site.line, ""))
        right_cases = [cases[i] for i in order if i not in wrong]
        report["hints"] += narrowing.deciding_branch(
            specimen, right_cases, [cases[i] for i in wrong]
        )
        if sum(costs[:PROBES]) < _STEPS_FOR_SEARCH / 3:
            probes = [i for i in wrong if i < PROBES]
            report |= narrowing.by_waypoints(specimen, name, comparison(waypoints()), probes)
    return report
