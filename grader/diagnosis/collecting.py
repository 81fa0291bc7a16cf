"""Making an exercise's casebook from its checks, its solution and its known mistakes."""

import json
import math
import random
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import FEWEST_FRESH, PROBES, Case, Casebook, KnownResults
from grader.diagnosis.cases.freshness import NudgedGenerator, is_fresh, may_be_handed_out
from grader.diagnosis.cases.lookalikes import is_trivial, lookalikes, stated_entries
from grader.diagnosis.cases.mistakes import wrong_versions
from grader.diagnosis.cases.runs import CheckRuns
from grader.diagnosis.cases.values import entries, flattened, is_discrete
from grader.diagnosis.cases.variations import (
    Domain,
    Values,
    on_thresholds,
    rescaled,
    smaller,
    special,
)
from grader.diagnosis.examining.intermediates import intermediates_of
from grader.diagnosis.examining.sensitivity import responses
from grader.diagnosis.examining.traced import Traced
from grader.diagnosis.steps import count_calls, interleaved
from grader.records.plain import decode, encode
from grader.records.seeds import stable_hash
from grader.records.topic import Check, Exercise

_SEEDS = [f"diagnosis {number}" for number in range(12)]
_MOST_FRESH, _MOST_SMALLER, _MOST_SPECIAL, _FEWEST_VARIED = 10, 4, 14, 5
_MOST_FOR_LACK_OF_FRESH = 16
_MOST_TRIES = 300  # lookalikes that are made at a time, since the exercise may allow none
_MOST_MODELS = 30  # of a hidden check's calls, to make lookalikes of
_MOST_MORE = 60  # of one kind, for a failure that the casebook misses
_LARGEST_CASE, _LARGEST_MODEL = 300, 5000  # entries of a call to show, and of one to vary
# A solution's cost is the number of function calls that it makes on a public example.
_QUICK_CALLS = 1000  # above this it may never end on some inputs, so it only gets rescaled examples
_SLOW_CALLS = 12_000  # above this it is run only when a call to try is lacking
_MOST_CALLS = 1_000_000
_FAILED = object()


class Collector:
    """Finds cases for one exercise that has its solution. `neighbours` are the other exercises.

    Past the `deadline`, a time by `time.monotonic`, it finds nothing more.
    """

    def __init__(
        self, exercise: Exercise, neighbours: Sequence[Exercise], deadline: float = math.inf
    ) -> None:
        assert exercise.reference
        self._exercise, self._neighbours, self._deadline = exercise, neighbours, deadline
        self._reference: Any = exercise.reference
        self._hidden = [check for check in exercise.checks if not check.public]
        self._runs = CheckRuns(exercise, deadline)
        self._more: dict[str, list[Case]] = {}
        self._lookalikes: dict[str, list[Case]] = {}
        self._domains: dict[tuple[str, int], Domain] = {}

    @cached_property
    def casebook(self) -> Casebook:
        """The public calls, fresh ones from the hidden checks, and variations of both."""
        return self._collect(for_kit=False)

    def for_kit(self) -> list[Any]:
        """The casebook as a student may have it."""
        return self._collect(for_kit=True).stored()

    def _collect(self, *, for_kit: bool) -> Casebook:
        with self._quietly():
            fresh = self._first_fresh() if self._cost < _SLOW_CALLS else []
            if len(fresh) < FEWEST_FRESH:  # the checks' data is written out, or is not numbers
                most = min(_MOST_FOR_LACK_OF_FRESH, self._most_lookalikes)
                fresh += _unique(islice(self._like(self._hidden), most))
                fresh += self._on_thresholds()
            varied = self._varied(fresh) if self._is_quick else []
            if len(varied) < _FEWEST_VARIED:
                varied += islice(self._rescaled(_SLOW_CALLS), 2 * _FEWEST_VARIED)
            cases = _unique([*fresh[: PROBES - 2], *self._public, *fresh, *varied])
            if for_kit:
                cases = [case for case in cases if may_be_handed_out(case)]
            elif self._is_quick:  # a repair has to hold for these too
                taken = {case.arguments for case in cases}
                trivial = chain.from_iterable(map(self._trivial, self._hidden))
                cases += _unique(case for case in trivial if case.arguments not in taken)
            probes = cases[:PROBES] if self._cost < 2 * _QUICK_CALLS else []
            # It takes more calls to tell mistakes apart by labels or truth values.
            tried = cases if all(is_discrete(case.expected) for case in probes) else probes
            known_results = list(self._known_results(tried, for_kit=for_kit)) if probes else []
            run = partial(self._result, self._reference)
            effects = json.dumps(responses(run, probes) if self._is_quick else [])
            traced = Traced.of(self._reference, self._exercise.name, None) if probes else None
            intermediates = encode(intermediates_of(traced, probes) if traced else []).decode()
            return Casebook(cases, known_results, intermediates, effects, self._runs.callbacks)

    def _first_fresh(self) -> list[Case]:
        """Fresh calls from all the hidden checks, on as few seeds as give enough of them."""
        fresh: list[Case] = []
        for seeds in ((0, 1), (2, 3), (4, 5)):
            fresh += interleaved(self._fresh(check, n) for n in seeds for check in self._hidden)
            if not fresh or len(fresh) >= PROBES:
                break
        return _unique(fresh)[:_MOST_FRESH]

    def more_from(self, check: Check) -> list[Case]:
        """Further fresh calls, for a hidden check's failure that the casebook misses."""
        if check.name not in self._more:
            with self._quietly():
                seeds = range(len(_SEEDS) - 1 if self._is_quick else 1)
                fresh = [case for seed in seeds for case in self._fresh(check, seed)]
                fresh = fresh[:_MOST_MORE]
                if self._cost >= _SLOW_CALLS and self._deadline == math.inf:
                    fresh += islice(self._rescaled(_MOST_CALLS), _FEWEST_VARIED)
                self._more[check.name] = fresh
        return self._more[check.name]

    def like_those_of(self, check: Check) -> list[Case]:
        """Calls in the form of a hidden check's own, for a failure that no fresh call shows."""
        if check.name not in self._lookalikes:
            with self._quietly():
                found = chain(self._trivial(check), self._on_thresholds(), self._like([check]))
                self._lookalikes[check.name] = _unique(islice(found, self._most_lookalikes))
        return self._lookalikes[check.name]

    @property
    def _most_lookalikes(self) -> int:
        return _MOST_MORE if self._is_quick else PROBES * (self._cost < _SLOW_CALLS)

    def _like(self, checks: Iterable[Check]) -> Iterator[Case]:
        rng = random.Random(0)
        calls = interleaved(self._runs.cases(check, _SEEDS[0]) for check in checks)
        models = list(islice((one for one in calls if one.size < _LARGEST_MODEL), _MOST_MODELS))
        tries = _MOST_TRIES // max(len(models), 1)
        yield from interleaved(
            self._cases(one, islice(lookalikes(one.values, self._known, rng), tries))
            for one in models
        )

    def _trivial(self, check: Check) -> Iterator[Case]:
        """A hidden check's calls that hold no data, such as one on an empty list."""
        made = self._runs.cases(check, _SEEDS[0])
        trivial = (one for one in made if is_trivial(one.values, self._known))
        yield from (replace(one, is_graded=True) for one in islice(trivial, PROBES))

    def _on_thresholds(self) -> Iterator[Case]:
        numbers = sorted(one for one in stated_entries(self._exercise) if isinstance(one, float))
        thresholds = [one for one in numbers if abs(one) > 1]
        varied = (self._cases(one, on_thresholds(one.values, thresholds)) for one in self._public)
        yield from islice(interleaved(islice(varied, 3)), self._most_lookalikes // 3)

    @cached_property
    def _known(self) -> set[Any]:
        """The entries that a student knows from the public checks and the docstrings."""
        return self._public_entries | stated_entries(self._exercise)

    def shrunken(self, case: Case) -> list[Case]:
        """Smaller and rounder versions of a case."""
        with self._quietly():
            return list(self._cases(case, smaller(case.values))) if self._is_quick else []

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        given = self._exercise.given.in_reach()
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"), given:
            yield

    @cached_property
    def _public(self) -> list[Case]:
        checks = self._exercise.public_checks
        return [
            case
            for check in checks
            for case in self._runs.cases(check, "")
            if case.size < _LARGEST_MODEL
        ]

    @cached_property
    def _cost(self) -> int:
        """The most function calls that the solution makes, on the first and the last example."""
        ends = (*self._public[:1], *self._public[-1:])
        costs = (count_calls(partial(case.run, self._reference), _SLOW_CALLS) for case in ends)
        return max(costs, default=_SLOW_CALLS)

    @property
    def _is_quick(self) -> bool:
        return self._cost < _QUICK_CALLS

    @cached_property
    def _checked(self) -> list[Case]:
        """The calls of the checks. These may be secret, and only say what a variation may be."""
        hidden = self._hidden if self._is_quick else []
        return [
            *self._public,
            *(one for check in hidden for one in self._runs.cases(check, _SEEDS[0])),
        ]

    def _domain(self, model: Case) -> Domain:
        """What the calls of this form have in common."""
        if _form(model) not in self._domains:
            alike = [case.values for case in self._checked if _form(case) == _form(model)]
            self._domains[_form(model)] = Domain(alike or [model.values])
        return self._domains[_form(model)]

    def _fresh(self, check: Check, number: int) -> Iterator[Case]:
        """The calls of a hidden check, on a seed that is no secret, that hold none of its data."""
        seed = _SEEDS[number]
        partner = _SEEDS[number ^ 1]  # seeds go in pairs, so that each run is used twice
        cases, redrawn = self._runs.cases(check, seed), self._runs.cases(check, partner)
        repeated = {case.arguments for case in redrawn}
        if not self._public or all(case.arguments in repeated for case in cases):
            return
        rng = NudgedGenerator(stable_hash(seed, self._exercise.topic, check.name))
        nudged = self._runs.drawing_from(rng, check, seed)
        for case, moved, other in zip(cases, nudged, redrawn, strict=False):
            if case.arguments in repeated or case.size > _LARGEST_CASE:
                continue
            versions = zip(case.values, moved.values, other.values, strict=False)
            fresh = [is_fresh(*three, rng.whole_draws, self._public_entries) for three in versions]
            if len(fresh) != len(case.values):
                continue
            if all(fresh):
                yield case
            elif self._is_quick:
                yield from self._with_public_settings(case, fresh)

    def _with_public_settings(self, case: Case, fresh: list[bool]) -> Iterator[Case]:
        """The case with a public call's settings in place of its secret ones, if only those are."""
        public = next((one for one in self._public if _form(one) == _form(case)), None)
        secret = [i for i, is_ok in enumerate(fresh) if not is_ok]
        if public and all(np.isscalar(case.values[i]) or callable(case.values[i]) for i in secret):
            values = [(public if i in secret else case).values[i] for i in range(len(fresh))]
            yield from self._cases(case, [values])

    @cached_property
    def _public_entries(self) -> set[Any]:
        return set(entries([case.values for case in self._public]))

    def _varied(self, fresh: list[Case]) -> list[Case]:
        usual = [case for case in (*fresh, *self._public) if case.size <= 60][:3]
        small = interleaved(self._cases(case, smaller(case.values)) for case in usual)
        # Special values go into a rounded version of a few rows, where that is allowed.
        bases = (next(self._cases(case, [*smaller(case.values)][-5::3]), case) for case in usual)
        specials = (self._cases(one, special(one.values, self._domain(one))) for one in bases)
        return [*islice(small, _MOST_SMALLER), *islice(interleaved(specials), _MOST_SPECIAL)]

    def _rescaled(self, most_calls: int) -> Iterator[Case]:
        examples = sorted(self._public, key=lambda case: case.size)[:3]
        ending = (c for c in examples if self._result(self._reference, c, most_calls) is not None)
        return interleaved(self._cases(c, rescaled(c.values), most_calls) for c in ending)

    def _cases(
        self, model: Case, candidates: Iterable[Values], most_calls: int = _SLOW_CALLS
    ) -> Iterator[Case]:
        """Cases like `model` with other arguments, where those are allowed and have an answer."""
        taken = {case.arguments for case in self._checked}
        one_answer = all(case.one_answer for case in self._checked if _form(case) == _form(model))
        may_be_none = any(case.expected is None for case in self._checked)
        for values in candidates:
            if time.monotonic() > self._deadline:
                return
            case = model.with_values(values)
            if case.arguments in taken or not self._domain(model).allows(values):
                continue
            taken.add(case.arguments)
            result = self._result(self._reference, case, most_calls, failed=_FAILED)
            found = flattened(result)
            is_answer = result is not _FAILED and (result is not None or may_be_none)
            if is_answer and (found is None or (np.abs(found) < 1e12).all()):
                yield replace(case, result=encode(result).decode(), one_answer=one_answer)

    def _result(
        self, function: Any, case: Case, most_calls: int = _SLOW_CALLS, failed: Any = None
    ) -> Any:
        """What one of the course's own functions returns as plain data, or else `failed`."""
        results = []
        if time.monotonic() < self._deadline:
            with suppress(Exception):  # nobody has tried it on this input: it may never end, either
                count_calls(lambda: results.append(case.run(function)), most_calls)
        return decode(encode(results[0])) if results else failed

    def _known_results(self, cases: list[Case], *, for_kit: bool) -> Iterator[KnownResults]:
        for explanation, neighbour, function in wrong_versions(
            self._exercise, self._neighbours, for_kit=for_kit
        ):
            results = [self._result(function, case) for case in cases]
            pairs = zip(cases, results, strict=True)
            if any(result is not None and not case.accepts(result) for case, result in pairs):
                yield KnownResults(explanation, neighbour, results)


def _form(case: Case) -> tuple[str, int]:
    """Calls of one form have the same operation and the same number of arguments."""
    return case.operation, len(case.values)


def _unique(cases: Iterable[Case]) -> list[Case]:
    return list({(case.arguments, case.operation): case for case in cases}.values())
