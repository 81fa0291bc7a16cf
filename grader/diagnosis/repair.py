"""Searching for one small edit, or two, with which a function is right on every case."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.diagnosis.cases import Case, Vector, close, numbers
from grader.diagnosis.edits import ROUNDS, Candidate, replacements
from grader.diagnosis.sites import Hook, Site
from grader.diagnosis.specimen import Edit, Event, Failed, Observation, Specimen
from grader.records.plain import decode, encode

_FEWEST_FRESH = 3  # cases besides the public ones that have to confirm a repair
_MOST_LEADS = 4  # first edits for which a second is sought
_MENDS_ONE = 0.9  # the progress of an edit that is right on the first case, but not on all
_FEWEST_MENDED = 5
_STEPS_FOR_PARTIAL = 15_000
_LARGEST_VALUE = 20_000
# Compiled code in any other library might never end on an edited input, and cannot be stopped.
_SAFE_LIBRARIES = {"numpy", "pandas", *sys.stdlib_module_names}


class Repair(NamedTuple):
    """Edits that together make a function right, and the slip that they undo, if it has a name."""

    edits: tuple[Edit, ...]
    slip: str

    @property
    def sites(self) -> list[Site]:
        """Where each edit is."""
        return [list(edit)[-1] for edit in self.edits]


class Search:
    """One search. `cases` starts with one that fails; `costs` are the steps that each took.

    `symptoms` are what known mistakes return for the first case.
    """

    def __init__(
        self,
        specimen: Specimen,
        cases: Sequence[Case],
        costs: Sequence[int],
        symptoms: Sequence[Vector | None],
        most_steps: int,
    ) -> None:
        self._specimen = specimen
        self._symptoms = {_glance(one): one for one in symptoms if one is not None}
        self._case, self._limit = cases[0], 3 * costs[0] + 300
        self._has_infinities = not np.isfinite(cases[0].slack).all()
        self._others = list(zip(cases[1:], costs[1:], strict=True))
        self._end = specimen.steps.taken + most_steps
        self._leads: list[tuple[float, Edit]] = []

    def repairs(self, seen: Observation) -> list[Repair]:
        """The likeliest repairs, one for each line that has one."""
        if sum(not case.public for case, _cost in self._others) < _FEWEST_FRESH:
            return []
        before = self._progress(seen.result)
        for candidates in ROUNDS:
            found: dict[tuple[str, int], Repair] = {}
            for event in editable(seen):
                place = (event.site.source, event.site.line)
                for edit, slip in candidates(event, seen):
                    if place in found or self._is_spent:
                        break
                    progress = self._try(edit)
                    if progress == 1:
                        found[place] = Repair((edit,), slip)
                    elif progress > before and candidates is not ROUNDS[-1]:
                        self._leads.append((progress, edit))
            if found:
                return list(found.values())
        return self._two_edits()

    @property
    def _is_spent(self) -> bool:
        return self._specimen.steps.taken > self._end or self._specimen.steps.is_late

    def partial_repair(self, wrong: Collection[Case]) -> Site | None:
        """The one place where an edit mends most of the wrong cases, and spoils no other."""
        sites: list[Site] = []
        for progress, edit in self._leads:
            if (
                progress == _MENDS_ONE
                and len(sites) < _MOST_LEADS
                and self._mends_most(edit, wrong)
            ):
                sites.append(list(edit)[-1])
        return sites[0] if len({(site.source, site.line) for site in sites}) == 1 else None

    def _mends_most(self, edit: Edit, wrong: Collection[Case]) -> bool:
        misses_left = min(len(wrong) // 3, len(wrong) - _FEWEST_MENDED)
        for case, cost in self._others:
            if misses_left < 0 or self._specimen.steps.taken > self._end + _STEPS_FOR_PARTIAL:
                return False
            if not is_right(case, self._specimen.run(case, _bounded(edit), 3 * cost + 300)):
                misses_left = misses_left - 1 if case in wrong else -1
        return misses_left >= 0

    def _two_edits(self) -> list[Repair]:
        """Go on from the edits that came nearest, as one that leaves only a known mistake."""
        for _progress, first in sorted(self._leads, key=lambda lead: -lead[0])[:_MOST_LEADS]:
            seen = self._specimen.observe(self._case, _bounded(first))
            for event in editable(seen):
                for second, _slip in _second_edits(event, seen, first):
                    if self._is_spent:
                        return []
                    if self._try({**first, **second}) == 1:
                        return [Repair((first, second), "")]
        return []

    def _try(self, edit: Edit) -> float:
        """1 if the edit is a repair, or else a smaller number for how near it comes."""
        edit = _bounded(edit)
        result = self._specimen.run(self._case, edit, self._limit)
        progress = self._progress(result)
        if progress < 1:
            return progress
        for index, (case, cost) in enumerate(self._others):
            if not is_right(case, self._specimen.run(case, edit, 3 * cost + 300 + self._limit)):
                self._others.insert(0, self._others.pop(index))  # it may stop the next one too
                return _MENDS_ONE
        return 1

    def _progress(self, result: Any) -> float:
        if isinstance(result, Failed):
            return 0
        case = self._case
        if case.vector is None:
            return 1 if is_right(case, result) else 0.1
        is_array = type(result) is np.ndarray and result.dtype.kind == "f"
        found = result.ravel() if is_array else numbers(result)
        if found is None or found.size != case.vector.size:
            return 0.1
        right = np.count_nonzero(np.abs(found - case.vector) <= case.slack)
        if (right == found.size or self._has_infinities) and is_right(case, result):
            return 1
        if self._symptoms and close(found, self._symptoms.get(_glance(found))):
            return 0.8
        return 0.2 + 0.5 * right / max(found.size, 1)


def is_right(case: Case, result: Any) -> bool:
    """Whether what a run returned is the reference's result."""
    if isinstance(result, Failed):
        return False
    try:
        is_plain = type(result) in (np.ndarray, float, np.float64)
        return case.accepts(result if is_plain else decode(encode(result)))
    except Exception:  # an edit can make anything at all
        return False


def _glance(vector: Vector) -> tuple[int, float]:
    """Nearly always equal for vectors that are close, and quick to work out."""
    return vector.size, round(vector.item(0) + vector.item(-1), 5) if vector.size else 0


def _second_edits(event: Event, seen: Observation, first: Edit) -> Iterator[Candidate]:
    return (one for one in replacements(event, seen) if first.keys().isdisjoint(one[0]))


def editable(seen: Observation) -> list[Event]:
    """The sites that ran, except those whose values may reach a library that cannot be stopped."""
    events = list(seen.first.values())
    risky = [i for i, event in enumerate(events) if is_library_call(event)]
    return events[risky[-1] :] if risky else events


def is_library_call(event: Event) -> bool:
    """Whether this is a call into a library whose work no step counts."""
    function = event.args[0] if event.site.kind == "call" else None
    if function is None or "__hooks__" in getattr(function, "__globals__", ()):
        return False
    module = getattr(function, "__module__", None) or "builtins"
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return module.partition(".")[0] not in _SAFE_LIBRARIES and "-packages" in file


def _bounded(edit: Edit) -> Edit:
    """In a loop, an edit could square a number or double a list until the memory is full."""

    def bound(hook: Hook) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            value = hook(*args, **kwargs)
            kind = type(value)
            if kind is int:
                is_huge = value.bit_length() > 200
            else:
                size = value.size if kind is np.ndarray else len(value) if kind in _GROWING else 0
                is_huge = size > _LARGEST_VALUE
            if is_huge:
                raise OverflowError
            return value

        return call

    return {site: bound(hook) for site, hook in edit.items()}


_GROWING = (list, str, tuple)
