"""Comparing the values that a student works out on the way with those of the solution.

A waypoint is one value of the solution's, on each probe. It has no name, no place and no formula.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from grader.diagnosis.cases import Case, as_floats, close
from grader.diagnosis.repair import editable, is_right
from grader.diagnosis.sites import Site
from grader.diagnosis.specimen import Specimen

Waypoint = list[Any]  # for each probe an array, or None where the solution does not get there
_COMPUTED = ("operator", "call", "value", "unary", "comparison", "assign")
_FEWEST_CASES = 2
_MOST_WAYPOINTS, _LARGEST = 24, 200
_MOST_TRIES = 150


def waypoints_of(solution: Specimen, probes: Sequence[Case]) -> list[Waypoint]:
    """What the solution works out besides its result, in no telling order."""
    found: dict[bytes, Waypoint] = {}
    for waypoint in _values(solution, probes).values():
        pairs = [(v, case) for v, case in zip(waypoint, probes, strict=True) if v is not None]
        is_given = all(any(_same(v, one) for one in c.values) for v, c in pairs)
        if not is_given and not all(close(v.ravel(), case.vector) for v, case in pairs):
            found[b"".join(v.tobytes() for v, _case in pairs)] = waypoint
    return [found[key] for key in sorted(list(found)[-_MOST_WAYPOINTS:])]


class Comparison:
    """A student's intermediate values beside the solution's."""

    def __init__(
        self, specimen: Specimen, probes: Sequence[Case], waypoints: Sequence[Waypoint]
    ) -> None:
        self._specimen, self._probes, self._waypoints = specimen, probes, waypoints
        self._own = _values(specimen, probes)

    def right_variables(self) -> list[Site]:
        """The assignments that give one of the solution's values in every call."""
        assignments = (site for site in self._own if site.kind == "assign" and site.name)
        return [site for site in assignments if self._agrees(site)]

    def culprit(self, wrong: Sequence[int]) -> Site | None:
        """The first operation that, given one of the solution's values, makes every probe right."""
        if len(wrong) < _FEWEST_CASES:
            return None
        order = [*wrong, *(i for i in range(len(self._probes)) if i not in wrong)]
        for _number, (site, waypoint) in zip(
            range(_MOST_TRIES), self._candidates(wrong[0]), strict=False
        ):
            if all(self._is_right_with(site, waypoint[i], self._probes[i]) for i in order):
                return site
        return None

    def _candidates(self, probe: int) -> Iterator[tuple[Site, Waypoint]]:
        for event in editable(self._specimen.observe(self._probes[probe], {})):
            if event.site in self._own and not self._agrees(event.site):
                yield from ((event.site, one) for one in self._waypoints if one[probe] is not None)

    def _is_right_with(self, site: Site, value: Any, case: Case) -> bool:
        edit = {} if value is None else {site: lambda *_args, **_options: value.copy()[()]}
        return is_right(case, self._specimen.run(case, edit, 3000))

    def _agrees(self, site: Site) -> bool:
        own = [(i, value) for i, value in enumerate(self._own[site]) if value is not None]
        return any(all(_same(value, one[i]) for i, value in own) for one in self._waypoints)


def _values(specimen: Specimen, probes: Sequence[Case]) -> dict[Site, Waypoint]:
    """The values of the operations that run once in a call, and whose values vary between calls."""
    values: dict[Site, Waypoint] = {}
    repeated = set()
    for i, case in enumerate(probes):
        seen = specimen.observe(case, {}, keep_values=True)
        repeated |= {s for s, count in Counter(e.site for e in seen.events).items() if count > 1}
        for site, event in seen.first.items():
            is_count = isinstance(event.result, int)
            array = as_floats(event.result) if site.kind in _COMPUTED and not is_count else None
            if array is not None and array.size <= _LARGEST:
                values.setdefault(site, [None] * len(probes))[i] = array
    return {
        site: found
        for site, found in values.items()
        if site not in repeated
        and len({one.tobytes() for one in found if np.any(one)}) >= _FEWEST_CASES
    }


def _same(array: Any, other: Any) -> bool:
    other = as_floats(other)
    return other is not None and close(array.squeeze(), other.squeeze())
