"""The part of a diagnosis that runs beside the student's code: in grading, inside a worker.

It is one operation that a `Student` answers. The request and the report are plain data.
"""

import gc
import io
import json
import math
import random
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from grader.diagnosis.cases.callbacks import remembering
from grader.diagnosis.cases.case import PROBES, Case
from grader.diagnosis.examining import loops, narrowing, sensitivity, slips
from grader.diagnosis.examining.intermediates import Comparison
from grader.diagnosis.examining.loop_slips import loop_slips
from grader.diagnosis.examining.partial_repairs import partial_repairs
from grader.diagnosis.examining.progress import is_right
from grader.diagnosis.examining.repair import Search
from grader.diagnosis.examining.report import NOT_RUN, RAISED, UNFINISHED, Remark, Report
from grader.diagnosis.examining.safety import is_library_call
from grader.diagnosis.examining.traced import Failed, Traced, is_unfinished
from grader.diagnosis.steps import count_calls
from grader.runner.calling import OPERATIONS

EXAMINE = "examine"
_LARGE = 60  # a larger case is run last
_STEPS_FOR_QUICK_RUN = 3000
_STEPS_FOR_CASES = 60_000
_SHARE_FOR_SEARCH = 0.7  # of the time until a deadline. The other methods get the rest.


@dataclass
class Request:
    """What an examination is given, besides the code."""

    cases: str  # `Casebook.rows`
    explain: bool  # otherwise only the cases are run
    failed: Sequence[int] = ()  # the cases that a check or a real call has shown to fail
    known_results: Sequence[str] = ()  # `Casebook.known_by_probe`
    intermediates: str = "[]"
    responses: str = "[]"
    callbacks: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    timed_out: bool = False
    seconds: float = math.inf
    right_helpers: Sequence[str] = ()  # other exercises, which have passed their own checks
    effort: float = 1  # how many times the usual steps the search for a repair may take


def enable_examination() -> None:
    """Let student code in this process be examined."""
    OPERATIONS[EXAMINE] = examine


def examine(function: Any, name: str, texts: dict[str, str] | None, fields: Any) -> Any:
    """Run a function on the cases of the request and, if that asks for it, look for the cause."""
    with _undisturbed():
        return _examine(Traced.of(function, name, texts), Request(**fields))


def _examine(traced: Traced | None, request: Request) -> Any:
    if traced is None:
        return None
    if request.timed_out and not any(one.has_loop for one in traced.definitions.values()):
        return None  # whatever took the time, no step would count it
    traced.steps.deadline = time.monotonic() + request.seconds * _SHARE_FOR_SEARCH
    examination = _Examination(traced, request)
    report = Report(traced.definitions[traced.name].place, examination.results())
    with suppress(Exception):  # the code may give values of any kind; the results still stand
        report = examination.with_causes(report) if request.explain else report
    return vars(report)


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Run the block with fixed random seeds and no output, then restore the random state."""
    states, nowhere = (np.random.get_state(), random.getstate()), io.StringIO()
    np.random.seed(0)
    random.seed(0)
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)  # at the default, collecting takes a tenth of the time
    try:
        quiet = warnings.catch_warnings(action="ignore")
        with redirect_stdout(nowhere), redirect_stderr(nowhere), np.errstate(all="ignore"), quiet:
            yield
    finally:
        np.random.set_state(states[0])
        random.setstate(states[1])
        gc.set_threshold(*thresholds)


def _reported(result: Any) -> Any:
    if isinstance(result, Failed):
        return UNFINISHED if is_unfinished(result) else RAISED
    return [result]


def _is_large(case: Case) -> bool:
    """Whether a case has many entries, or a large whole number, which often counts rounds."""
    return case.size + sum(abs(one) for one in case.values if type(one) is int) > _LARGE


class _Examination:
    """The results of one function on the cases, and the search for their cause."""

    def __init__(self, traced: Traced, request: Request) -> None:
        self._traced, self._request = traced, request
        callbacks = {key: remembering(f, traced.steps) for key, f in request.callbacks.items()}
        self._cases = [Case(**row, callbacks=callbacks) for row in json.loads(request.cases)]
        self._probes = self._cases[:PROBES]
        self._results: dict[Case, Any] = {}
        self._costs: dict[Case, int] = {}  # in steps
        self._failed = [self._cases[i] for i in request.failed]
        self._compared: Comparison | None = None

    def results(self) -> list[Any]:
        """Run as many cases as there are steps for, and return what to report for each."""
        traced = self._traced
        order = sorted(self._cases, key=lambda case: (case not in self._failed, _is_large(case)))
        seen = traced.observe(order[0], {}, most_steps=_STEPS_FOR_QUICK_RUN)
        if isinstance(seen.error, NotImplementedError):
            raise seen.error  # the runner then looks for the function in a notebook
        if any(map(is_library_call, seen.first.values())):
            run = partial(traced.run, order[0], {})
            traced.steps_in_libraries = count_calls(run, _STEPS_FOR_CASES // 4)
        else:  # a helper that calls a library stays watched, so that no edit can reach that call
            traced.leave_alone(self._request.right_helpers)
        end = traced.steps.taken + _STEPS_FOR_CASES
        for case in order:
            before = traced.steps.taken
            result = traced.run(case, {})
            if traced.steps.is_late:
                break
            self._results[case], self._costs[case] = result, traced.steps.taken - before
            if traced.steps.taken > end:
                break
        return [_reported(self._results[c]) if c in self._results else NOT_RUN for c in self._cases]

    def with_causes(self, bare: Report) -> Report:
        """A copy of the report on the results, with what can be found out about their cause."""
        traced, ran = self._traced, [case for case in self._cases if case in self._results]
        self._ended = [case for case in ran if not is_unfinished(self._results[case])]
        self._right = [case for case in self._ended if is_right(case, self._results[case])]
        self._wrong = [case for case in ran if case not in self._right and self._is_sure(case)]
        report = Report(bare.home, bare.results)
        if not self._wrong:
            return report
        # The run that the student is shown is the one to explain.
        shown = next((case for case in self._wrong if case in self._failed), self._wrong[0])
        seen = traced.observe(shown, {})
        certain = list(slips.certain_slips(traced, shown, seen))
        if shown not in self._ended:
            certain += loops.endless_loop(seen)
        if certain:
            return replace(report, certain=certain[:1])
        unused = list(slips.unused_names(traced))
        report.likely = list(slips.likely_slips(traced, shown, seen))[:1]
        report.in_loops = loop_slips(traced, seen)[:1]
        report.unused = unused[:1]
        if traced.steps.is_late:  # a run that the deadline cut short may seem to show anything
            return replace(bare, unused=report.unused)
        search = self._search()
        with suppress(Exception):  # an edit can make any value; the other methods may still work
            self._add_repairs(report, search, unused)
        if report.repairs:
            return report
        report.likely += search.sure_slips[:1]
        traced.steps.deadline += self._request.seconds * (1 - _SHARE_FOR_SEARCH)
        fuller = replace(report, trends=list(loops.trend(traced, shown, seen)))
        if set(self._wrong) <= set(self._ended):
            self._narrow_down(fuller)
        if traced.steps.is_late:
            return report
        results = {case: self._results[case] for case in (*self._wrong, *self._ended)}
        found = partial_repairs(search, results, self._wrong)
        fuller.partial = [one for one in found if not traced.only_returns(one.place)] or found
        return fuller

    def _is_sure(self, case: Case) -> bool:
        """Whether a result that is not the solution's is sure to be wrong."""
        if case in self._failed or _reported(self._results[case]) == RAISED:
            return True
        return case.one_answer and (case in self._ended or self._request.timed_out)

    def _search(self) -> Search:
        # An edit that makes an unfinished run end is looked for with few steps.
        few = _STEPS_FOR_QUICK_RUN // 10
        costs = {case: cost if case in self._ended else few for case, cost in self._costs.items()}
        first = min(self._wrong, key=lambda c: (costs[c] // 100, c not in self._probes, c.public))
        known_results = dict(zip(self._cases, self._request.known_results, strict=False))
        # A repair has to give the solution's own result, even where others are right too.
        order = {case: costs[case] for case in (first, *self._wrong, *self._ended)}
        return Search(
            self._traced,
            order,
            known_results,
            lambda: self._comparison().right_variables(),
            self._request.effort,
        )

    def _add_repairs(self, report: Report, search: Search, unused: list[Remark]) -> None:
        traced, repairs = self._traced, search.repairs()
        # A line whose value is right is not at fault.
        if len(repairs) > 1 and not repairs[0].slips[0]:
            cleared = {site.place.line for site in self._comparison().right_variables()}
            repairs = [one for one in repairs if one.places[0].line not in cleared] or repairs
        spare = [site for site in traced.sites if ("unused", site.place, site.name) in unused]
        for one in repairs:
            others = [site.place for site in spare if search.could_rename(one, site)]
            # On a single call, another fault may hit a boundary by chance.
            names = ("" if s == "boundary" and len(self._wrong) < 2 else s for s in one.slips)
            report.repairs += zip(names, one.places, strict=True)
            report.repairs += (("", place) for place in others)
            for edit in one.edits if len(one.edits) == 2 else ():
                report.halfway.append([_reported(traced.run(case, edit)) for case in self._probes])

    def _comparison(self) -> Comparison:
        if self._compared:
            return self._compared
        quick = {case for case, cost in self._costs.items() if cost < _STEPS_FOR_QUICK_RUN}
        probes = {i: case for i, case in enumerate(self._probes) if case in quick}
        comparison = Comparison(self._traced, probes, self._request.intermediates)
        self._compared = None if self._traced.steps.is_late else comparison
        return comparison

    def _narrow_down(self, report: Report) -> None:
        """Add what is known of the fault's place, and of its effect, where no edit repairs it."""
        traced = self._traced
        report.intermediates, report.suspects = narrowing.by_intermediates(
            traced, self._comparison(), self._wrong
        )
        if not any(isinstance(self._results[case], Failed) for case in self._wrong):
            report.branches = list(narrowing.deciding_branch(traced, self._right, self._wrong))
        is_placed = any(remark.kind == "value" for remark in report.intermediates)
        if not (is_placed or report.unused or report.trends):
            run = partial(traced.run, edit={}, most_steps=_STEPS_FOR_QUICK_RUN)
            responses = json.loads(self._request.responses)
            effects = sensitivity.differences(run, self._probes, self._ended, responses)
            report.effects = list(islice(effects, 1))
