"""The part of a diagnosis that runs beside the student's code: in grading, inside a worker.

It is one operation that a `Student` answers. The request and the report are plain data.
"""

import io
import math
import random
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from grader.diagnosis.cases.callbacks import remembering
from grader.diagnosis.cases.case import PROBES, Case, numbers
from grader.diagnosis.examining import loops, narrowing, sensitivity, slips
from grader.diagnosis.examining.intermediates import Comparison
from grader.diagnosis.examining.repair import Search, is_library_call, is_right
from grader.diagnosis.examining.traced import Failed, Traced
from grader.diagnosis.steps import OutOfSteps, count_calls
from grader.records.plain import decode
from grader.runner.calling import OPERATIONS

EXAMINE = "examine"
# In a report, these take the place of a case's one result.
RAISED, UNFINISHED, NOT_RUN = "raised", "unfinished", "not run"
_LARGE = 60  # entries. A case with more is run last.
_STEPS_FOR_A_LOOK = 3000
_STEPS_FOR_CASES = 60_000
_SHARE_FOR_SEARCH = 0.7  # of the time until a deadline. The other methods get the rest.


@dataclass
class Request:
    """What an examination is given, besides the code."""

    cases: list[dict[str, Any]]  # each as `Case.row` gives it
    explain: bool  # otherwise only the cases are run
    failed: Sequence[int] = ()  # the cases that a check or a real call has shown to fail
    known_results: Sequence[str] = ()  # `Casebook.known_by_probe`
    intermediates: str = "[]"
    responses: Sequence[sensitivity.Response] = ()
    callbacks: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    timed_out: bool = False
    seconds: float = math.inf


def enable_examination() -> None:
    """Let student code in this process be examined."""
    OPERATIONS[EXAMINE] = examine


def examine(function: Any, name: str, texts: dict[str, str] | None, fields: Any) -> Any:
    """Run a function on the cases of the request and, if that asks for it, look for the cause."""
    request = Request(**fields)
    traced = Traced.of(function, name, texts)
    if traced is None:
        return None
    if request.timed_out and not any(one.has_loop for one in traced.definitions.values()):
        return None  # whatever took the time, no step would count it
    traced.steps.deadline = time.monotonic() + request.seconds * _SHARE_FOR_SEARCH
    definition, examination = traced.definitions[name], _Examination(traced, name, request)
    with _undisturbed():
        report = {"home": (definition.source, definition.line), "results": examination.results()}
        with suppress(Exception):  # the code may give values of any kind; the results still stand
            report |= examination.causes() if request.explain else {}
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


def _reported(result: Any) -> Any:
    if isinstance(result, Failed):
        return UNFINISHED if isinstance(result.error, OutOfSteps) else RAISED
    return [result]


class _Examination:
    """The results of one function on the cases, and the search for their cause."""

    def __init__(self, traced: Traced, name: str, request: Request) -> None:
        self._traced, self._name, self._request = traced, name, request
        callbacks = {key: remembering(f, traced.steps) for key, f in request.callbacks.items()}
        self._cases = [Case(**row, callbacks=callbacks) for row in request.cases]
        self._results: dict[Case, Any] = {}
        self._costs: dict[Case, int] = {}  # in steps
        self._failed = [self._cases[i] for i in request.failed]

    def results(self) -> list[Any]:
        """Run as many cases as there are steps for, and return what to report for each."""
        traced = self._traced
        order = sorted(self._cases, key=lambda case: (case not in self._failed, case.size > _LARGE))
        seen = traced.observe(order[0], {}, most_steps=_STEPS_FOR_A_LOOK)
        if isinstance(seen.result, Failed) and isinstance(seen.result.error, NotImplementedError):
            raise seen.result.error  # the runner then looks for the function in a notebook
        if any(map(is_library_call, seen.first.values())):
            calls = count_calls(lambda: traced.run(order[0], {}), _STEPS_FOR_CASES // 4)
            traced.library_steps = calls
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

    def causes(self) -> dict[str, Any]:
        """The other fields of the report."""
        traced, ran = self._traced, [case for case in self._cases if case in self._results]
        self._ended = [case for case in ran if _reported(self._results[case]) != UNFINISHED]
        self._right = [case for case in self._ended if is_right(case, self._results[case])]
        self._wrong = [case for case in ran if case not in self._right and self._counts(case)]
        if not self._wrong:
            return {}
        # The run that the student is shown is the one to explain.
        shown = next((case for case in self._wrong if case in self._failed), self._wrong[0])
        seen = traced.observe(shown, {})
        certain = list(slips.certain_slips(traced, shown, seen))
        if shown not in self._ended:
            certain += loops.endless_loop(seen)
        if certain:
            return {"certain": certain[:1]}
        unused = list(slips.unused_names(traced, self._name))
        report = {"likely": list(slips.likely_slips(shown, seen))[:1], "unused": unused[:1]}
        search = self._search()
        if repaired := self._repairs(search, unused):
            return report | repaired
        traced.steps.deadline += self._request.seconds * (1 - _SHARE_FOR_SEARCH)
        if site := search.partial_repair(self._wrong):
            report["likely"].append(("partial_repair", site.source, site.line, ""))
        report["trends"] = list(loops.trend(traced, self._name, shown, seen))
        report |= self._narrowed(is_explained=bool(unused or report["trends"]))
        # A run that the deadline cut short may have seemed to show anything.
        return {"unused": unused[:1]} if traced.steps.is_late else report

    def _counts(self, case: Case) -> bool:
        """Whether a result that is not the solution's is sure to be wrong."""
        if case in self._failed or _reported(self._results[case]) == RAISED:
            return True
        return case.one_answer and (case in self._ended or self._request.timed_out)

    def _search(self) -> Search:
        costs = {
            c: cost if c in self._ended else _STEPS_FOR_A_LOOK // 10
            for c, cost in self._costs.items()
        }
        probes = self._cases[:PROBES]
        first = min(self._wrong, key=lambda c: (costs[c] // 100, c not in probes, c.public))
        known = self._request.known_results[self._cases.index(first) :][:1]
        known_results = [numbers(one) for encoded in known for one in decode(encoded.encode())]
        # A repair has to give the solution's own result, even where others are right too.
        order = {case: costs[case] for case in (first, *self._wrong, *self._ended)}
        return Search(self._traced, order, known_results)

    def _repairs(self, search: Search, unused: list[slips.Slip]) -> dict[str, Any]:
        # What runs in a call that comes out right is less likely to be at fault.
        usual = max(self._right, key=self._costs.__getitem__, default=None)
        repairs = search.repairs(self._traced.observe(usual, {}).first if usual else ())
        if len(repairs) > 1 and not repairs[0].slip:  # nor is a line whose value is right
            cleared = {site.line for site in self._comparison().right_variables()}
            repairs = [one for one in repairs if one.sites[0].line not in cleared] or repairs
        # A repair that brings an unused variable into use could as well be made where that is set.
        spare = [s for s in self._traced.sites if ("unused", s.source, s.line, s.name) in unused]
        report = defaultdict(list)
        for one in repairs:
            sites = [*one.sites, *(site for site in spare if search.rests_on(one, site))]
            report["repairs"].append([one.slip, [(site.source, site.line) for site in sites]])
            for edit in one.edits if len(one.edits) == 2 else ():
                runs = (self._traced.run(case, edit) for case in self._cases[:PROBES])
                report["halfway"].append(list(map(_reported, runs)))
        return report

    def _comparison(self) -> Comparison:
        probes = dict(enumerate(self._cases[:PROBES]))
        quick = {
            i: c for i, c in probes.items() if self._costs.get(c, math.inf) < _STEPS_FOR_A_LOOK
        }
        return Comparison(self._traced, quick, self._request.intermediates)

    def _narrowed(self, *, is_explained: bool) -> dict[str, Any]:
        """What is known of the fault's place, and of its effect, where no edit repairs it."""
        traced, probes = self._traced, self._cases[:PROBES]
        if not set(self._wrong) <= set(self._ended):
            return {}
        report = narrowing.by_intermediates(traced, self._name, self._comparison(), self._wrong)
        report["branches"] = list(narrowing.deciding_branch(traced, self._right, self._wrong))
        if not (is_explained or any(one[0] == "value" for one in report.get("intermediates", ()))):
            run = partial(traced.run, edit={}, most_steps=_STEPS_FOR_A_LOOK)
            effects = sensitivity.differences(run, probes, self._request.responses)
            report["effects"] = list(islice(effects, 1))
        return report
