"""Making an exercise's casebook from its checks, its solution and its known mistakes."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial, wraps
from itertools import chain, islice, zip_longest
from types import FunctionType
from typing import Any

import numpy as np

from grader.checks.compare import recording_comparisons
from grader.checks.trial import Trial, TrustedFunction, run_check
from grader.diagnosis.cases import PROBES, Case, Casebook, Symptom, numbers
from grader.diagnosis.freshness import Nudged, entries, is_fresh
from grader.diagnosis.scripts import is_script, perform, record
from grader.diagnosis.specimen import Specimen
from grader.diagnosis.steps import OutOfSteps, count_calls
from grader.diagnosis.variations import Domain, Values, smaller, special
from grader.diagnosis.waypoints import waypoints_of
from grader.records.plain import decode, encode
from grader.records.results import Outcome
from grader.records.seeds import stable_hash
from grader.records.topic import Check, Exercise

_SEEDS = [f"diagnosis {number}" for number in range(12)]
_MOST_FRESH, _MOST_SMALLER, _MOST_SPECIAL = 10, 4, 16
_LARGEST_CASE = 300  # entries
# A solution that makes more calls than this is too slow to run on many inputs.
_SLOW_CALLS = 12_000
_QUICK_CALLS = 1000  # one that makes more gets no variations: it may never end on some


class Collector:
    """Finds cases for one exercise that has its solution. `neighbours` are the other exercises."""

    def __init__(self, exercise: Exercise, neighbours: Sequence[Exercise]) -> None:
        assert exercise.reference
        self._exercise, self._neighbours = exercise, neighbours
        self._reference: Any = exercise.reference
        self._hidden = [check for check in exercise.checks if not check.public]
        self._runs: dict[tuple[str, str], list[Case]] = {}
        self._more: dict[str, list[Case]] = {}

    @cached_property
    def casebook(self) -> Casebook:
        """The public calls, fresh ones from the hidden checks, and variations of both."""
        return self._collect(for_kit=False)

    def for_kit(self) -> list[Any]:
        """The casebook as a student may have it."""
        return self._collect(for_kit=True).stored()

    def _collect(self, *, for_kit: bool) -> Casebook:
        with self._quietly():
            fresh: list[Case] = []
            varied = []
            if self._cost < _SLOW_CALLS:
                for seeds in ((0, 1), (2, 3), (4, 5)):
                    fresh += _interleaved(self._fresh(c, s) for s in seeds for c in self._hidden)
                    if not 0 < len(fresh) < PROBES:
                        break
                del fresh[_MOST_FRESH:]
            if self._can_vary:
                varied = self._varied(fresh)
            cases = _unique([*fresh[: PROBES - 2], *self._public, *fresh, *varied])
            if for_kit:
                cases = [case for case in cases if _may_be_handed_out(case)]
            probes = cases[:PROBES] if self._cost < 2 * _QUICK_CALLS else []
            symptoms = list(self._symptoms(probes, for_kit=for_kit))
            return Casebook(cases, symptoms, self._waypoints(probes))

    def more_from(self, check: Check) -> list[Case]:
        """Further fresh calls of one hidden check, for a failure that the casebook misses."""
        if check.name not in self._more:
            with self._quietly():
                seeds = range(len(_SEEDS) - 1 if self._cost < _QUICK_CALLS else 1)
                fresh = [case for seed in seeds for case in self._fresh(check, seed)][:60]
                self._more[check.name] = fresh
        return self._more[check.name]

    def shrunken(self, case: Case) -> list[Case]:
        """Smaller and rounder versions of a case."""
        with self._quietly():
            return list(self._cases(case, smaller(case.values))) if self._can_vary else []

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        given = self._exercise.given.in_reach()
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"), given:
            yield

    @cached_property
    def _public(self) -> list[Case]:
        checks = (check for check in self._exercise.checks if check.public)
        return [case for check in checks for case in self._run(check, "") if case.size < 5000]

    @cached_property
    def _cost(self) -> int:
        """The most function calls that the solution makes, on the first and the last example."""
        costs = []
        for case in (*self._public[:1], *self._public[-1:]):
            args, kwargs = decode(case.arguments.encode(), text_arrays=True)
            call = partial(perform, case.operation, self._reference, *args, **kwargs)
            costs.append(count_calls(call, _SLOW_CALLS))
        return max(costs, default=_SLOW_CALLS)

    @cached_property
    def _seen(self) -> list[Case]:
        """Every call of every check. These may be secret, and only shape the `Domain`."""
        return [*self._public, *(one for c in self._hidden for one in self._run(c, _SEEDS[0]))]

    @cached_property
    def _can_vary(self) -> bool:
        return self._cost < _QUICK_CALLS and all(
            case.one_answer and not is_script(case.operation) for case in self._seen
        )

    @cached_property
    def _domain(self) -> Domain:
        count = len(self._public[0].values)
        return Domain([case.values for case in self._seen if len(case.values) == count])

    def _run(self, check: Check, seed: str, rng: Nudged | None = None) -> list[Case]:
        """The calls of plain data that a check makes of the solution."""
        if not rng and (check.name, seed) in self._runs:
            return self._runs[check.name, seed]
        with recording_comparisons() as comparisons:
            drawing = _drawing_from(rng, check) if rng else check
            trial = run_check(self._exercise, drawing, TrustedFunction(self._reference), seed)
        compared = {id(actual): (rtol, atol) for actual, rtol, atol in comparisons}
        cases = []
        for operation, arguments, value in _calls_in(trial):
            parts = value if isinstance(value, tuple) and id(value) not in compared else [value]
            tolerances = [compared[id(part)] for part in parts if id(part) in compared]
            case = Case(arguments.decode(), encode(value).decode(), *max(tolerances, default=()))
            case.one_answer = len(tolerances) == len(parts) or isinstance(value, bool)
            case.public, case.operation = check.public, operation
            case.check, case.seed = check.name, seed
            cases.append(case)
        if not rng:
            self._runs[check.name, seed] = cases = cases if trial.outcome is Outcome.PASSED else []
        return cases

    def _fresh(self, check: Check, number: int) -> Iterator[Case]:
        """The calls of a hidden check, on a seed that is no secret, that hold none of its data."""
        seed = _SEEDS[number]
        cases, redrawn = self._run(check, seed), self._run(check, _SEEDS[number ^ 1])
        repeated = {case.arguments for case in redrawn}
        if not self._public or all(case.arguments in repeated for case in cases):
            return
        rng = Nudged(stable_hash(seed, self._exercise.topic, check.name))
        for case, nudged, other in zip(cases, self._run(check, seed, rng), redrawn, strict=False):
            if case.arguments in repeated or case.size > _LARGEST_CASE:
                continue
            versions = zip(case.values, nudged.values, other.values, strict=False)
            fresh = [is_fresh(three, rng.whole_draws, self._vocabulary) for three in versions]
            if len(fresh) != len(case.values):
                continue
            if all(fresh):
                yield case
            elif self._can_vary:  # a public call's setting takes the place of a secret one
                choices = list(zip(fresh, case.values, self._public[0].values, strict=False))
                if all(ok or np.isscalar(own) for ok, own, _public in choices):
                    yield from self._cases(case, [[a if ok else b for ok, a, b in choices]])

    @cached_property
    def _vocabulary(self) -> set[Any]:
        return set(entries([case.values for case in self._public]))

    def _varied(self, fresh: list[Case]) -> list[Case]:
        usual = [case for case in (*fresh, *self._public) if case.size <= 60]
        small = _interleaved(self._cases(case, smaller(case.values)) for case in usual[:3])
        specials = []
        for case in usual[:3]:
            # Special values go into a rounded version of a few rows, where that is allowed.
            modest = next(self._cases(case, [*smaller(case.values)][-5::3]), case)
            specials.append(self._cases(case, special(modest.values, self._domain)))
        return [*islice(small, _MOST_SMALLER), *islice(_interleaved(specials), _MOST_SPECIAL)]

    def _cases(self, model: Case, candidates: Iterable[Values]) -> Iterator[Case]:
        """Cases like `model` with other arguments, where those are allowed and have an answer."""
        args, kwargs = model.given
        taken = {case.arguments for case in self._seen}
        for values in candidates:
            named = dict(zip(kwargs, values[len(args) :], strict=True))
            arguments = encode([tuple(values[: len(args)]), named]).decode()
            if arguments in taken or len(values) != len(self._public[0].values):
                continue
            taken.add(arguments)
            if not self._domain.allows(values):
                continue
            case = replace(model, arguments=arguments, public=False, check="", seed="")
            result = _result(self._reference, case)
            found = numbers(result)
            if result is not None and (found is None or (np.abs(found) < 1e12).all()):
                yield replace(case, result=encode(result).decode())

    def _symptoms(self, probes: list[Case], *, for_kit: bool) -> Iterator[Symptom]:
        for exercise in dict.fromkeys([self._exercise, *self._neighbours]) if probes else ():
            for mistake in exercise.mistakes:
                function: Any = mistake.behaviour
                if exercise is not self._exercise:
                    function = _with_helper(self._reference, exercise.reference, function)
                # A mistake that only hidden checks catch would reveal what they test.
                if function is None or (for_kit and _passes_in_public(exercise, mistake.behaviour)):
                    continue
                results = [_result(function, case) for case in probes]
                if any(r is not None and not c.accepts(r) for c, r in zip(probes, results)):  # noqa: B905
                    neighbour = "" if exercise is self._exercise else exercise.name
                    yield Symptom(mistake.explanation, neighbour, results)

    def _waypoints(self, probes: list[Case]) -> str:
        specimen = Specimen.of(self._reference, self._exercise.name, None) if probes else None
        return encode(waypoints_of(specimen, probes) if specimen else []).decode()


def _calls_in(trial: Trial) -> Iterator[tuple[str, bytes, Any]]:
    """The operation, arguments and result of each call that can be made without its check."""
    if any(call.target is not None for call in trial.calls):
        script, values, results = record(trial.calls, trial.replies)
        if results:
            yield script, encode([tuple(values), {}]), tuple(results)
        return
    for call, reply in zip(trial.calls, trial.replies, strict=True):
        result = encode(reply.value)
        has_objects = b'{"reference":' in call.arguments or b'{"opaque":' in result
        if not (has_objects or reply.fault or result == b'"raised"'):
            yield call.operation, call.arguments, reply.value


def _drawing_from(rng: Nudged, check: Check) -> Check:
    @wraps(check.run)
    def run(**offered: Any) -> None:
        check.run(**{name: rng if name == "rng" else value for name, value in offered.items()})

    return replace(check, run=run)


def _may_be_handed_out(case: Case) -> bool:
    """Where a function has few possible inputs, its values are the answer itself."""
    has_fraction = any(isinstance(one, float) and one % 1 for one in entries(case.values))
    return case.size > 0 and (case.public or case.size >= 3 or has_fraction)


def _passes_in_public(exercise: Exercise, function: Any) -> bool:
    checks = (check for check in exercise.checks if check.public)
    trials = (run_check(exercise, check, TrustedFunction(function), "") for check in checks)
    return all(trial.outcome is Outcome.PASSED for trial in trials)


def _result(function: Any, case: Case) -> Any:
    """What one of the course's own functions returns as plain data, or None if it fails."""
    args, kwargs = decode(case.arguments.encode(), text_arrays=True)
    results = []

    def call() -> None:
        with suppress(Exception):
            results.append(perform(case.operation, function, *args, **kwargs))

    with suppress(OutOfSteps):
        count_calls(call, _SLOW_CALLS)  # nobody has tried it on this input: it may never end
    return decode(encode(results[0])) if results else None


def _with_helper(reference: Any, helper: Any, wrong: Any) -> Callable[..., Any] | None:
    """The solution with a wrong version of a function that it calls, or None if it calls none."""
    if not isinstance(reference, FunctionType):
        return None
    home = reference.__globals__
    names, reached = dict(home), [reference]
    for function in reached:
        for name in function.__code__.co_names:
            found = home.get(name)
            if found is helper:
                names[name] = wrong
            elif getattr(found, "__globals__", None) is home and found not in reached:
                reached.append(home[name])
                names[name] = _rebound(home[name], names)
    return _rebound(reference, names) if any(one is wrong for one in names.values()) else None


def _rebound(function: FunctionType, names: dict[str, Any]) -> FunctionType:
    return FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)


def _interleaved(groups: Iterable[Iterable[Case]]) -> Iterator[Case]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def _unique(cases: Iterable[Case]) -> list[Case]:
    return list({(case.arguments, case.operation): case for case in cases}.values())
