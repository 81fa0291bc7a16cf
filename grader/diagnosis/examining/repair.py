"""Searching for one small edit, or two, with which a function is right on every case."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

import numpy as np

from grader.diagnosis.cases.case import FEWEST_FRESH, Case
from grader.diagnosis.cases.values import close, flattened, is_finite
from grader.diagnosis.examining.edits import (
    Candidate,
    additions,
    made_nan,
    named_slips,
    replacements,
    terms,
)
from grader.diagnosis.examining.progress import Gauge, is_right, wrong_entries
from grader.diagnosis.examining.report import Remark
from grader.diagnosis.examining.safety import bounded, editable, is_library_call
from grader.diagnosis.examining.sites import Site
from grader.diagnosis.examining.traced import Edit, Event, Failed, Observation, Traced
from grader.diagnosis.steps import Item, interleaved
from grader.records.calls import Place
from grader.records.plain import decode

_STEPS_FOR_FIRST, _STEPS_FOR_RANKING, _STEPS_FOR_SECOND = 36_000, 6000, 14_000
_STEPS_FOR_OTHER_LINES = 10_000
_MOST_LEADS = 3
_CASES_FOR_RANKING = 5
_CLEARLY_WORSE = 0.15  # in progress
_FEWEST_FOR_EACH_OF_TWO = 3  # cases that have to fail without it, for an edit of a pair
_NEVER_MEANT = ("integers", "repeated")


class Repair(NamedTuple):
    """Edits that together make a function right."""

    edits: tuple[Edit, ...]
    slips: tuple[str, ...]  # for each edit the name of the slip that it undoes, or ""

    @property
    def places(self) -> list[Place]:
        """Where each edit is."""
        return list(map(place_of, self.edits))


class Lead(NamedTuple):
    """An edit that comes nearer to the right result, so that a second one is sought."""

    progress: float
    edit: Edit
    slip: str
    result: bytes  # on the first case


def place_of(edit: Edit) -> Place:
    """Of an edit's sites, the outer one comes last."""
    return list(edit)[-1].place


class Search:
    """The search for a repair of one function.

    `costs` has the steps that each case took. Its first case fails, and every edit is tried on
    that one before the others. `known_results` are what known mistakes return, encoded.
    `right_variables` gives the assignments of values that the solution has too.
    """

    def __init__(
        self,
        traced: Traced,
        costs: Mapping[Case, int],
        known_results: Mapping[Case, str],
        right_variables: Callable[[], Sequence[Site]],
        effort: float,
    ) -> None:
        self._traced, self._costs, self._right_variables = traced, costs, right_variables
        self._known_results, self._effort = known_results, effort
        self._case, *self._others = costs
        self._gauges: dict[Case, Gauge] = {}
        self._moves: list[Candidate] = []
        self._end = 0.0
        self.leads: list[Lead] = []  # the best first, once no single edit has been a repair
        self.sure_slips: list[Remark] = []  # they change the result, whatever else is wrong

    def allow(self, steps: int) -> None:
        """Start a part of the search that may take so many steps, at the usual effort."""
        self._end = self._traced.steps.taken + steps * self._effort

    @property
    def is_spent(self) -> bool:
        """Whether that part has used up its steps."""
        return self._traced.steps.taken > self._end or self._traced.steps.is_late

    def run(self, edit: Edit, case: Case) -> Any:
        """The result of a case with this edit in place."""
        return self._traced.run(case, bounded(edit), self._limit(case))

    def repairs(self) -> list[Repair]:
        """The likeliest repairs, one for each line that has one."""
        if sum(not case.public for case in self._others) < FEWEST_FRESH:
            return []
        self.allow(_STEPS_FOR_FIRST)
        case, leads = self._case, []
        seen = self._traced.observe(case, {}, most_steps=self._limit(case))
        gauge = self._gauge(case)
        before = gauge.measure(seen.result)[0]
        for candidates in self._rounds(seen):
            found: dict[Place, Repair] = {}
            for edit, slip in self._while_steps_last(candidates):
                if found and place_of(edit) in found:
                    continue
                result = self._try(edit, case, seen)
                progress, numbers = gauge.measure(result)
                if progress == 1 and self._is_always_right(edit):
                    if not found:  # other lines that would do are worth only a short look
                        self.allow(_STEPS_FOR_OTHER_LINES)
                    edit = self._needed_last(edit) if slip == "boundary" else edit
                    found[place_of(edit)] = Repair((edit,), (slip,))
                elif progress > before:
                    leads.append(Lead(progress, edit, slip, numbers))
                if slip in _NEVER_MEANT and progress and _changes_numbers(edit, seen, result):
                    self.sure_slips.append(Remark(slip, place_of(edit)))
            if found:
                return list(found.values())
        self.leads = self._ranked(leads)
        return self._two_edits()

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

    def _rounds(self, seen: Observation) -> Iterator[Iterable[Candidate]]:
        """The edits to try, in rounds from the likeliest slip down."""
        yield _at_each(editable(seen), named_slips, seen)
        if not any(map(is_library_call, seen.first.values())):
            # Several moves often undo one slip, so each is a round of its own.
            for move in self._while_steps_last(self._traced.rearrangements()):
                self._moves.append(move)
                yield [move]
        suspects = self._suspects(self._case, seen)
        yield _at_each(suspects, replacements, seen)
        suspects = [event for event in suspects if event.site not in self._cleared]
        yield _at_each(suspects, additions, seen)
        yield _at_each(suspects, terms, seen)

    def _suspects(self, case: Case, seen: Observation) -> list[Event]:
        """The sites that can be edited, without those whose values reach only right entries."""
        is_wrong = wrong_entries(case, seen.result)
        if is_wrong is None or is_wrong.all() or not is_wrong.any():
            return editable(seen)
        got: Any = flattened(seen.result)

        def reaches_only_right_entries(event: Event) -> bool:
            result = self.run({**seen.edit, **made_nan(event)}, case)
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

    def _needed_last(self, edit: Edit) -> Edit:
        """One change at several sites, named at the first that it cannot do without."""
        for site in sorted(edit, key=lambda site: site.place.line):
            others = {other: hook for other, hook in edit.items() if other is not site}
            if not self._is_always_right(others):
                return others | {site: edit[site]}
        return edit

    def _ranked(self, leads: list[Lead]) -> list[Lead]:
        """The leads that also help on other cases, since many fit the first one by luck."""
        self.allow(_STEPS_FOR_RANKING)
        cases = [case for case in self._costs if case is not self._case][:_CASES_FOR_RANKING]

        def measures(edit: Edit) -> tuple[tuple[float, bytes], ...]:
            return tuple(self._gauge(case).measure(self.run(edit, case)) for case in cases)

        before = sum(progress for progress, _numbers in measures({})) if leads else 0
        # Many edits of a line give one result. Each line and result gets its turn before those.
        alike = defaultdict(list)
        for lead in sorted(leads, key=lambda lead: -lead.progress):
            alike[place_of(lead.edit), lead.result].append(lead)
        ranked: dict[object, Lead] = {}
        for lead in self._while_steps_last(interleaved(alike.values())):
            found = measures(lead.edit)
            total = sum(progress for progress, _numbers in found)
            if total >= before:
                mean = (total + lead.progress) / (len(cases) + 1)
                key = place_of(lead.edit), lead.result, found
                ranked.setdefault(key, lead._replace(progress=mean))
        return sorted(ranked.values(), key=lambda lead: -lead.progress)

    def _two_edits(self) -> list[Repair]:
        """Go on from the best leads, each on a case that is still wrong with it."""
        self.allow(_STEPS_FOR_SECOND)
        by_cost = sorted(self._costs, key=lambda case: self._costs[case] // 100)
        starts = []
        for lead in self.leads[:_MOST_LEADS]:
            if lead.progress < self.leads[0].progress - _CLEARLY_WORSE:
                break
            for case in islice((c for c in by_cost if not self._is_right_with(lead.edit, c)), 1):
                seen = self._traced.observe(case, bounded(lead.edit), most_steps=self._limit(case))
                done = self._cleared.union(lead.edit)
                events = [event for event in self._suspects(case, seen) if event.site not in done]
                starts.append((lead, case, seen, events))
        for edits in (named_slips, replacements, additions, terms):
            for lead, case, seen, events in starts:
                moves = self._moves if edits is named_slips else []
                candidates = chain(moves, _at_each(events, edits, seen))
                for second, slip in self._while_steps_last(candidates):
                    if _clash(lead.edit, second):
                        continue
                    both = {**lead.edit, **second}
                    if self._gauge(case).measure(self._try(both, case, seen))[0] < 1:
                        continue
                    if self._is_always_right(both) and (repair := self._pair(lead, second, slip)):
                        return [repair]
        return []

    def _pair(self, lead: Lead, second: Edit, slip: str) -> Repair | None:
        """The repair that two edits make. Among so many pairs, some fit a few cases by luck."""
        first_failures, second_failures = (
            sum(not self._is_right_with(edit, case) for case in self._costs)
            for edit in (lead.edit, second)
        )
        if not second_failures:
            return Repair((second,), (slip,))
        if min(first_failures, second_failures) < _FEWEST_FOR_EACH_OF_TWO:
            return None
        return Repair((lead.edit, second), (lead.slip, slip))

    def _while_steps_last(self, items: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _item: not self.is_spent, () if self.is_spent else items)

    def _try(self, edit: Edit, case: Case, seen: Observation) -> Any:
        """Like `run`, but quicker for an edit that is in no loop."""
        is_in_loop = not seen.ran_once.issuperset(edit)
        return self._traced.run(case, bounded(edit) if is_in_loop else edit, self._limit(case))

    def _is_always_right(self, edit: Edit) -> bool:
        for index, case in enumerate(self._others):
            if not self._is_right_with(edit, case):
                self._others.insert(0, self._others.pop(index))  # it may stop the next one too
                return False
        return self._is_right_with(edit, self._case)

    def _is_right_with(self, edit: Edit, case: Case) -> bool:
        return is_right(case, self.run(edit, case))

    def _limit(self, case: Case) -> int:
        """How long an edited run may take, given the steps that it took without the edit."""
        return 3 * sum(self._costs[one] for one in {case, self._case}) + 600

    def _gauge(self, case: Case) -> Gauge:
        if case not in self._gauges:
            known = decode(self._known_results.get(case, "[]").encode())
            self._gauges[case] = Gauge(case, map(flattened, known))
        return self._gauges[case]


def _at_each(
    events: Iterable[Event],
    edits: Callable[[Event, Observation], Iterable[Candidate]],
    seen: Observation,
) -> Iterator[Candidate]:
    return (candidate for event in events for candidate in edits(event, seen))


def _clash(first: Edit, second: Edit) -> bool:
    """Whether two edits need the same entry of the table of hooks."""
    return any(one.index == other.index for one in first for other in second)


def _changes_numbers(edit: Edit, seen: Observation, result: Any) -> bool:
    """Whether an edit gave other numbers. To turn a mask into floats changes what it means."""
    before, after = None if seen.error else flattened(seen.result), flattened(result)
    is_mask = any(getattr(seen.first[site].result, "dtype", None) == np.bool_ for site in edit)
    return not is_mask and is_finite(before) and is_finite(after) and not close(before, after)
