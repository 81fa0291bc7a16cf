"""What a loop of many rounds does. It is too slow to search for edits, but one run shows much."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats
from grader.diagnosis.examining.report import Remark
from grader.diagnosis.examining.sites import Site
from grader.diagnosis.examining.traced import Observation, Traced

_FEWEST_ROUNDS = 20


def endless_loop(seen: Observation) -> Iterator[Remark]:
    """A `while` that ran to the end of the steps, with the same numbers in its condition."""
    loop = next((site for site, _count in seen.counts.most_common() if site.kind == "while"), None)
    if loop and seen.counts[loop] > _FEWEST_ROUNDS:
        read = [e for e in seen.events if e.site.place == loop.place and e.site.kind == "name"]
        later = read[len(read) // 2 :]
        if later and all(np.isscalar(event.result) for event in later):
            values = {(event.site, event.result) for event in later}
            if len(values) == len({event.site for event in later}):
                yield Remark("endless", loop.place)


def trend(traced: Traced, case: Case, seen: Observation) -> Iterator[Remark]:
    """Where the variable that will be returned is heading, in a call that is known to fail."""
    right = as_floats(case.expected[0] if isinstance(case.expected, tuple) else case.expected)
    if right is None or not case.one_answer:
        return
    returned = traced.definitions[traced.name].returned
    sites = [
        site
        for site, event in seen.first.items()
        if site.kind in ("assign", "update") and site.name in returned
        if seen.counts[site] >= _FEWEST_ROUNDS
        and getattr(as_floats(event.result), "size", None) == right.size
    ]
    if len(sites) != 1:
        return
    site, slack = sites[0], case.atol + case.rtol * np.abs(right).max()
    right = right.reshape(np.shape(seen.first[site].result))  # it may be kept as a column
    values = _rounds(traced, case, site, None)
    distances = np.array([np.linalg.norm(one - right) for one in values])
    finite = distances[np.isfinite(distances)]
    changes = np.diff(finite[len(finite) // 2 :])
    if len(changes) < 3 or finite[-1] <= slack:
        return
    if (changes > 0).all() and finite[-1] > 10 * finite[0]:
        yield Remark("diverges", site.place, site.name)
    elif np.abs(values[-1] - values[-2]).max() < 1e-12 and finite[-1] < 1e6:
        yield Remark("settles", site.place, site.name)
    elif (changes < 0).all():
        # It might be heading for a value on this side of the right one. Then it would leave that.
        from_right = _rounds(traced, case, site, right)
        if len(from_right) > 1 and np.abs(from_right[-1] - right).max() < slack / 100:
            yield Remark("too_slow", site.place, site.name)


def _rounds(traced: Traced, case: Case, site: Site, start: Any) -> list[Any]:
    """The variable's value in each round. `start`, if it is not None, replaces the first."""
    values: list[Any] = []

    def note(*args: Any) -> Any:
        value = site.original(*args) if values or start is None else start.copy()[()]
        values.append(np.array(value, dtype=float))
        return value

    traced.run(case, {site: note})
    return values
