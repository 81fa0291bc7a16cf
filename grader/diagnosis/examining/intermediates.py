"""Comparing the values that a student works out on the way with those of the solution.

An intermediate is one value of the solution's, on each probe, with no name, place or formula.
The values that an operation gives in a loop are stacked, so a loop can match an array operation.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import product, repeat
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats, close
from grader.diagnosis.examining.progress import is_right
from grader.diagnosis.examining.safety import editable
from grader.diagnosis.examining.sites import Site
from grader.diagnosis.examining.traced import Observation, Traced
from grader.records.plain import decode

Intermediate = list[Any]  # for each probe an array, or None where the solution does not get there
_COMPUTED = ("operator", "call", "value", "unary", "comparison", "assign", "name")
_FEWEST_CASES = 2
_MOST_INTERMEDIATES, _LARGEST = 40, 200
_MOST_STEPS, _MOST_STEPS_IN_A_RUN = 15_000, 3000


def intermediates_of(solution: Traced, probes: Sequence[Case]) -> list[tuple[Intermediate, bool]]:
    """What the solution works out besides its result, in an order that reveals nothing.

    Each comes with whether the solution keeps it in a variable.
    """
    found: dict[bytes, tuple[Intermediate, bool]] = {}
    runs = [_observed(solution, case) for case in probes]
    for site, intermediate in _values(runs).items():
        pairs = [(v, case) for v, case in zip(intermediate, probes, strict=True) if v is not None]
        is_given = all(any(_same(v, one) for one in c.values) for v, c in pairs)
        if not is_given and not all(close(v.ravel(), case.numbers) for v, case in pairs):
            key = b"".join(v.tobytes() for v, _case in pairs)
            was_named = key in found and found[key][1]
            found[key] = intermediate, was_named or site.kind == "assign"
    return [found[key] for key in sorted(list(found)[-_MOST_INTERMEDIATES:])]


class Comparison:
    """A student's intermediate values beside the solution's, which `intermediates` encodes.

    `probes` are those to use, each by its index.
    """

    def __init__(self, traced: Traced, probes: Mapping[int, Case], intermediates: str) -> None:
        self._traced, self._probes = traced, list(probes.values())
        decoded = [
            ([one[i] for i in probes], named) for one, named in decode(intermediates.encode())
        ]
        self._intermediates = [one for one, _named in decoded]
        self._named = [one for one, named in decoded if named]
        self._runs = [_observed(traced, case) for case in self._probes]
        self._own = _values(self._runs)
        self._agreement: dict[Site, bool] = {}

    def right_variables(self, *, named: bool = False) -> list[Site]:
        """The assignments that give one of the solution's values in every call.

        With `named`, only its variables count: a part of a formula is also what a slip gives.
        """
        assignments = [site for site in self._own if site.kind == "assign" and site.name]
        doubtful = {site.place.line for site in assignments if not self._agrees(site)}
        right = [site for site in assignments if site.place.line not in doubtful]
        return [site for site in right if not named or self._is_among(self._named, site)]

    def culprit(
        self, failing: Collection[Case], spared: Collection[int]
    ) -> tuple[Site | None, bool]:
        """The first operation where one of the solution's values mends the probes that are wrong.

        Also whether that mends all of them, or only most. The `spared` lines are not tried.
        """
        wrong = [i for i, case in enumerate(self._probes) if case in failing]
        if len(wrong) < _FEWEST_CASES:
            return None, False
        sites = [site for site in self._doubtful(wrong[0]) if site.place.line not in spared]
        variables = [site for site in sites if site.kind in ("assign", "name")]
        site, count = self._best(variables, wrong)
        # Within a line that has been found, a part of it may be enough.
        parts = [one for one in sites if one not in variables]
        if site and count == len(wrong):
            parts = [one for one in parts if one.place == site.place]
        part, part_count = self._best(parts, wrong)
        site, count = (part, part_count) if part_count >= count else (site, count)
        return site, count == len(wrong)

    def _best(self, sites: list[Site], wrong: Sequence[int]) -> tuple[Site | None, int]:
        """The site where a value mends the most wrong probes and spoils no other, and how many."""
        best, best_count = None, 0
        right = [i for i in range(len(self._probes)) if i not in wrong]
        first, end = wrong[0], self._traced.steps.taken + _MOST_STEPS
        for site, values in product(sites, self._intermediates):
            if self._traced.steps.taken > end or best_count == len(wrong):
                break
            if not self._fits(site, values, first) or not self._is_right_with(site, values, first):
                continue
            others = (i for i in wrong[1:] if self._fits(site, values, i))
            count = 1 + sum(self._is_right_with(site, values, i) for i in others)
            is_better = count > max(best_count, _FEWEST_CASES, len(wrong) / 2)
            is_worth_trying = is_better or count == len(wrong)
            if is_worth_trying and all(self._is_right_with(site, values, i) for i in right):
                best, best_count = site, count
        return best, best_count

    def _fits(self, site: Site, values: Intermediate, probe: int) -> bool:
        """Whether the solution's value is as large as the site's, in all rounds or in one."""
        size, rounds = np.size(self._own[site][probe]), self._runs[probe].counts[site]
        if values[probe] is None:
            return False
        # Outside a loop, the size itself may be the fault.
        is_assigned_once = site.kind == "assign" and all(r.counts[site] < 2 for r in self._runs)
        return is_assigned_once or values[probe].size in (size, size / max(rounds, 1))

    def _doubtful(self, probe: int) -> list[Site]:
        """The operations whose values the solution does not have, in the order that they run."""
        sites = []
        for event in editable(self._runs[probe]):
            site = event.site
            if site not in self._own or self._agrees(site):
                continue
            # A variable is tried where it is assigned, unless a loop has built it since.
            assigned = (s for s in self._own if s.kind == "assign" and s.name == site.name)
            earlier = (*self._probes[probe].values, *(self._own[s][probe] for s in assigned))
            if site.kind != "name" or not any(_same(self._own[site][probe], v) for v in earlier):
                sites.append(site)
        return sites

    def _is_right_with(self, site: Site, values: Intermediate, probe: int) -> bool:
        """Whether a probe comes out right with the solution's value in place of the site's."""
        case, own, value, edit = self._probes[probe], self._own[site][probe], values[probe], {}
        if value is not None:
            is_repeated = self._runs[probe].counts[site] > 1
            is_stack = is_repeated and own is not None and value.size == own.size
            rounds = iter(value.reshape(np.shape(own))) if is_stack else repeat(value)
            edit = {site: lambda *_args, **_options: next(rounds).copy()[()]}
        return is_right(case, self._traced.run(case, edit, _MOST_STEPS_IN_A_RUN))

    def _agrees(self, site: Site) -> bool:
        if site not in self._agreement:
            self._agreement[site] = self._is_among(self._intermediates, site)
        return self._agreement[site]

    def _is_among(self, intermediates: list[Intermediate], site: Site) -> bool:
        own = [(i, value) for i, value in enumerate(self._own[site]) if value is not None]
        return any(all(_same(value, one[i]) for i, value in own) for one in intermediates)


def _observed(traced: Traced, case: Case) -> Observation:
    return traced.observe(case, {}, keep_values=True, kinds=_COMPUTED)


def _values(runs: Sequence[Observation]) -> dict[Site, Intermediate]:
    """The values of the operations whose values vary between calls."""
    values: dict[Site, Intermediate] = {}
    for i, seen in enumerate(runs):
        results = defaultdict(list)
        for event in seen.events:
            results[event.site].append(event.result)
        for site, found in results.items():
            # A count or an index has so few values that it often agrees by luck.
            is_count = all(isinstance(one, int | np.integer) for one in found)
            array = None if is_count else as_floats(found if len(found) > 1 else found[0])
            if array is not None and array.size <= _LARGEST and len(found) == seen.counts[site]:
                values.setdefault(site, [None] * len(runs))[i] = array
    return {
        site: found
        for site, found in values.items()
        if len({one.tobytes() for one in found if np.count_nonzero(one)}) >= _FEWEST_CASES
    }


def _same(array: Any, other: Any) -> bool:
    other = as_floats(other)
    if array is None or other is None or array.size != other.size:
        return False
    return close(array.squeeze(), other.squeeze())
