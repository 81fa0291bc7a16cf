"""Searching for one small edit, or two, with which a function is right on every case."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from math import isclose
from typing import Any, NamedTuple

import numpy as np

from grader.diagnosis.cases.case import FEWEST_FRESH, Case
from grader.diagnosis.cases.values import Floats, close, flattened
from grader.diagnosis.examining.edits import (
    ROUNDS,
    additions,
    made_nan,
    named_slips,
    replacements,
    terms,
)
from grader.diagnosis.examining.sites import HOOKS, Hook, Site
from grader.diagnosis.examining.traced import Edit, Event, Failed, Observation, Traced
from grader.records.calls import Place
from grader.records.plain import decode, encode
from grader.runner.imports import is_from_package

_MOST_LEADS = 4  # a lead is an edit that comes nearer to the right result, so a second is sought
# A result's progress is how near it is to the right one, from 0 for a crash to 1 for right.
# From 0.2 to 0.7 it goes by the share of right entries. These levels have names.
_MOSTLY_RIGHT, _RIGHT_ENTRIES, _RELATED, _KNOWN_MISTAKE = 0.5, 0.7, 0.72, 0.8
_MENDS_ONE = 0.9  # the progress of an edit that is right on the first case, but not on all
_FEWEST_FOR_EACH_OF_TWO = 3  # cases that have to fail without it, for an edit of a pair
_FEWEST_MENDED = 5  # by a partial repair
_STEPS_FOR_FIRST, _STEPS_FOR_SECOND, _STEPS_FOR_PARTIAL = 40_000, 11_000, 15_000
_LARGEST_VALUE = 20_000
# Compiled code in any other library might never end on an edited input, and cannot be stopped.
_SAFE_LIBRARIES = ("grader", "numpy", "pandas")


class Repair(NamedTuple):
    """Edits that together make a function right, and the slip that they undo, if it has a name."""

    edits: tuple[Edit, ...]
    slip: str

    @property
    def places(self) -> list[Place]:
        """Where each edit is."""
        return list(map(_place_of, self.edits))


def _place_of(edit: Edit) -> Place:
    """An edit that moves brackets has two sites, and the outer one comes last."""
    return list(edit)[-1].place


class Search:
    """The search for a repair of one function.

    `costs` has the steps that each case took. Its first case fails, and every edit is tried on
    that one before the others. `known_results` are what known mistakes return for it.
    `right_variables` gives the assignments of values that the solution has too.
    """

    def __init__(
        self,
        traced: Traced,
        costs: Mapping[Case, int],
        known_results: Sequence[Floats | None],
        right_variables: Callable[[], Sequence[Site]],
    ) -> None:
        self._traced, self._costs, self._right_variables = traced, costs, right_variables
        known = (one for one in known_results if one is not None)
        self._known_results = {_fingerprint(one.tolist()): one for one in known}
        self._progress_of: dict[bytes, float] = {}  # many edits give one and the same result
        self._case, *self._others = costs
        self._limit = _steps_allowed(costs[self._case])
        right = self._case.numbers
        self._right = [] if right is None else right.tolist()
        self._slack = np.broadcast_to(self._case.slack, len(self._right)).tolist()
        self._end = traced.steps.taken + _STEPS_FOR_FIRST
        self._leads: list[tuple[float, Edit]] = []

    def repairs(self) -> list[Repair]:
        """The likeliest repairs, one for each line that has one."""
        if sum(not case.public for case in self._others) < FEWEST_FRESH:
            return []
        seen = self._traced.observe(self._case, {}, most_steps=self._limit)
        before = self._progress(seen.result)
        suspects = self._suspects(seen)
        for candidates in ROUNDS:
            if candidates is additions:
                suspects = [event for event in suspects if event.site not in self._cleared]
            found: dict[Place, Repair] = {}
            for event in editable(seen) if candidates is named_slips else suspects:
                place = event.site.place
                for edit, slip in candidates(event, seen):
                    if place in found or self._is_spent:
                        break
                    progress = self._try(edit, seen)
                    if progress == 1:
                        found[place] = Repair((edit,), slip)
                    elif progress > before and candidates is not terms:
                        self._leads.append((progress, edit))
            if found:
                return list(found.values())
        return self._two_edits()

    def _suspects(self, seen: Observation) -> list[Event]:
        """The sites that can be edited, without those whose values reach only right entries."""
        got = flattened(seen.result) if not seen.error else None
        if got is None or got.size != len(self._right):
            return editable(seen)
        is_wrong = ~(np.abs(got - self._right) <= self._slack)
        if is_wrong.all() or not is_wrong.any():
            return editable(seen)

        def reaches_only_right_entries(event: Event) -> bool:
            spoilt = {**seen.edit, **_bounded(made_nan(event))}
            result = self._traced.run(self._case, spoilt, self._limit)
            after = None if isinstance(result, Failed) else flattened(result)
            if after is None or after.size != got.size or not np.isnan(after).any():
                return False
            return bool((after == got)[is_wrong].all())

        return [event for event in editable(seen) if not reaches_only_right_entries(event)]

    @cached_property
    def _cleared(self) -> set[Site]:
        """The parts of each line that gives a right value. Its whole may still lack something."""
        before = self._traced.steps.taken
        assignments = self._right_variables()
        self._end += self._traced.steps.taken - before
        lines, wholes = {one.place for one in assignments}, {one.operands[0] for one in assignments}
        return {site for site in self._traced.sites if site.place in lines} - wholes

    @property
    def _is_spent(self) -> bool:
        return self._traced.steps.taken > self._end or self._traced.steps.is_late

    def could_rename(self, repair: Repair, assignment: Site) -> bool:
        """Whether the repair only reads this assignment's variable in place of another.

        If nothing else reads that other one afterwards, it could as well be assigned there.
        """
        edit = {site: hook for one in repair.edits for site, hook in one.items()}
        names = {site.name for site in edit if site.kind in ("name", "undefined")}
        later = (site for site in self._traced.sites if site.place.line > assignment.place.line)
        if len(names) != len(edit) or any(s.name in names and s not in edit for s in later):
            return False
        return not self._is_right_with(edit | {assignment: lambda _value: None}, self._case)

    def partial_repair(self, wrong: Collection[Case]) -> Place | None:
        """The one line where an edit mends most of the wrong cases, and spoils no other."""
        leads = (edit for progress, edit in self._leads if progress == _MENDS_ONE)
        mending = islice((edit for edit in leads if self._mends_most(edit, wrong)), _MOST_LEADS)
        places = set(map(_place_of, mending))
        return places.pop() if len(places) == 1 else None

    def _mends_most(self, edit: Edit, wrong: Collection[Case]) -> bool:
        misses_left = min(len(wrong) // 3, len(wrong) - _FEWEST_MENDED)
        for case in self._others:
            if misses_left < 0 or self._traced.steps.taken > self._end + _STEPS_FOR_PARTIAL:
                return False
            if not self._is_right_with(edit, case):
                misses_left = misses_left - 1 if case in wrong else -1
        return misses_left >= 0

    def _two_edits(self) -> list[Repair]:
        """Go on from the edits that came nearest, as one that leaves only a factor."""
        leads = sorted(self._leads, key=lambda lead: -lead[0])[:_MOST_LEADS]
        if leads and leads[0][0] >= _MOSTLY_RIGHT:
            self._end = self._traced.steps.taken + _STEPS_FOR_SECOND
        runs = [self._traced.observe(self._case, _bounded(first)) for _progress, first in leads]
        suspects = list(map(self._suspects, runs))
        for candidates in ROUNDS[1:]:
            for (progress, first), seen, events in zip(leads, runs, suspects, strict=True):
                if candidates is not replacements and progress < _MOSTLY_RIGHT:
                    continue
                doubtful = (e for e in events if not (e.site in first or e.site in self._cleared))
                for second, _slip in (c for e in doubtful for c in candidates(e, seen)):
                    if self._is_spent:
                        return []
                    if first.keys() & second.keys() or self._try({**first, **second}, seen) < 1:
                        continue
                    if self._try(second, seen) == 1:
                        return [Repair((second,), "")]
                    # Among so many pairs, some edit will fit one or two cases by luck.
                    if min(map(self._failures_with, (first, second))) >= _FEWEST_FOR_EACH_OF_TWO:
                        return [Repair((first, second), "")]
        return []

    def _failures_with(self, edit: Edit) -> int:
        return sum(not self._is_right_with(edit, case) for case in self._costs)

    def _is_right_with(self, edit: Edit, case: Case) -> bool:
        steps = self._limit + _steps_allowed(self._costs[case])
        return is_right(case, self._traced.run(case, _bounded(edit), steps))

    def _try(self, edit: Edit, seen: Observation) -> float:
        """1 if the edit is a repair, or else a smaller number for how near it comes."""
        is_in_loop = not seen.ran_once.issuperset(edit)
        result = self._traced.run(self._case, _bounded(edit) if is_in_loop else edit, self._limit)
        progress = self._progress(result)
        if progress < 1:
            return progress
        for index, case in enumerate(self._others):
            if not self._is_right_with(edit, case):
                self._others.insert(0, self._others.pop(index))  # it may stop the next one too
                return _MENDS_ONE
        return 1

    def _progress(self, result: Any) -> float:
        if isinstance(result, Failed):
            return 0
        if not self._right:
            return 1 if is_right(self._case, result) else 0.1
        is_plain = type(result) in (np.ndarray, np.float64) and result.dtype.kind == "f"
        vector = result.ravel() if is_plain else flattened(result)
        if vector is None or vector.size != len(self._right):
            return 0.1
        key = vector.tobytes()
        if key not in self._progress_of:
            self._progress_of[key] = self._nearness(vector)
        progress = self._progress_of[key]
        return 1 if progress == _RIGHT_ENTRIES and is_right(self._case, result) else progress

    def _nearness(self, vector: Floats) -> float:
        """The progress of a result with these entries, whatever its shape."""
        got, right = vector.tolist(), self._right  # for so few numbers, lists are quicker
        wrong = 0
        for a, b, slack in zip(got, right, self._slack, strict=True):
            wrong += a != b and not abs(a - b) <= slack
        if not wrong:
            return _RIGHT_ENTRIES
        if close(vector, self._known_results.get(_fingerprint(got))):
            return _KNOWN_MISTAKE
        return _RELATED if _is_related(got, right) else _RIGHT_ENTRIES - 0.5 * wrong / len(right)


def _is_related(got: list[float], right: list[float]) -> bool:
    """Whether a result's two ends are off by one and the same factor or amount."""
    first, last, a, b = got[0], got[-1], right[0], right[-1]
    if isclose(first, a) or a == b or not (a and b and first):
        return False
    return isclose(first / a, last / b) or isclose(first - a, last - b)


def is_right(case: Case, result: Any) -> bool:
    """Whether what a run returned is the reference's result."""
    if isinstance(result, Failed):
        return False
    try:
        is_plain = type(result) in (np.ndarray, float, np.float64)
        return case.accepts(result if is_plain else decode(encode(result)))
    except Exception:  # an edit can make anything at all
        return False


def _steps_allowed(cost: int) -> int:
    """How long an edited run may take, given the steps that it took without the edit."""
    return 3 * cost + 300


def _fingerprint(numbers: list[float]) -> float:
    """Nearly always equal for vectors that are close, and quick to work out."""
    return (sum(numbers) * 1e5 + 0.5) // 1


def editable(seen: Observation) -> list[Event]:
    """The sites that ran, except those whose values may reach a library that cannot be stopped."""
    events = list(seen.first.values())
    risky = [i for i, event in enumerate(events) if is_library_call(event)]
    return events[risky[-1] :] if risky else events


def is_library_call(event: Event) -> bool:
    """Whether this is a call into a library whose work no step counts."""
    function = event.args[0] if event.site.kind == "call" else None
    if function is None or HOOKS in getattr(function, "__globals__", ()):
        return False
    module = getattr(function, "__module__", None) or "builtins"
    return module.partition(".")[0] not in _SAFE_LIBRARIES and is_from_package(module)


def _bounded(edit: Edit) -> dict[Site, Hook]:
    """The edit, made to raise on a huge value. In a loop, it could otherwise fill the memory."""

    def bounded(hook: Hook, /, *args: Any, **kwargs: Any) -> Any:
        value = hook(*args, **kwargs)
        if _is_huge(value):
            raise OverflowError
        return value

    return {site: partial(bounded, hook) for site, hook in edit.items()}


def _is_huge(value: Any) -> bool:
    if isinstance(value, int):
        return value.bit_length() > 200
    if isinstance(value, list | str | tuple):
        return len(value) > _LARGEST_VALUE or _is_inside(value, value)
    return isinstance(value, np.ndarray) and value.size > _LARGEST_VALUE


def _is_inside(target: Any, container: Any, depth: int = 3) -> bool:
    """Whether a list is nested in another. numpy never finishes with one that holds itself."""
    inner = [one for one in container if type(one) is list] if depth else []
    return any(one is target or _is_inside(target, one, depth - 1) for one in inner)
