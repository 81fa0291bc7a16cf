"""Choosing what to say of a failure, from an examination's report."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case, Casebook
from grader.diagnosis.cases.scripts import is_script
from grader.diagnosis.examining.report import Remark, Report
from grader.diagnosis.explaining.findings import EVIDENCE, WHERE, Finding
from grader.diagnosis.explaining.properties import broken_property
from grader.diagnosis.explaining.relations import relation
from grader.diagnosis.explaining.resemblance import known_mistakes
from grader.diagnosis.explaining.sentences import EFFECTS, REMARKS, finding_for
from grader.diagnosis.explaining.sequences import sequence_relation
from grader.diagnosis.explaining.triggers import entry_trigger, trigger
from grader.i18n import N_, _

_SAY_MORE_THAN_A_REPAIR = ("discarded", "early_break", "plus_sign", "changed_while_read")
_ONLY_ALONE = ("brackets", "boundary")
_MOST_PLACES = 3  # a repair that could be on more lines than this points nowhere


def causes(
    parameters: Sequence[str], casebook: Casebook, report: Report, outcomes: list[tuple[Case, bool]]
) -> Iterator[Finding]:
    """Everything that can be said, the most useful first."""
    found = _faults(parameters, casebook, report, outcomes)
    if first := next(found, None):
        yield first
        yield from found
    else:  # a value may be the solution's and still lack something, so this is the last resort
        yield from _narrowed(report)


def _faults(
    parameters: Sequence[str], casebook: Casebook, report: Report, outcomes: list[tuple[Case, bool]]
) -> Iterator[Finding]:
    if report.certain:
        yield finding_for(report.certain[0])
        return
    values, repair = _values(report.results), _repair(casebook, report)
    known = known_mistakes(casebook, values, pairs=bool(report.halfway) or not repair)
    if known:
        yield Finding("known_mistakes", known)
    # Beside a repair, a slip in a loop is either the same fault or a harmless one.
    in_loops = [
        one
        for one in report.in_loops
        if not repair or one.kind in _SAY_MORE_THAN_A_REPAIR or _is_where(repair, one)
    ]
    likely = list(map(finding_for, [*report.likely, *in_loops]))
    if repair and repair.kind == "repair" and likely and likely[0].kind in _SAY_MORE_THAN_A_REPAIR:
        yield likely[0]
        is_elsewhere = len(repair.places) == 1 and repair.places != likely[0].places
        if likely[0].kind == "discarded" and is_elsewhere:  # that value may not be needed
            yield repair
        return
    if repair and not (known and report.halfway):
        yield repair
        yield from _named_slips(report) if report.halfway else ()
    yield from likely
    places = sorted({one.place for one in report.partial}, key=lambda place: place.line)
    if 0 < len(places) <= _MOST_PLACES and not any(one.places[0] in places for one in likely):
        yield replace(finding_for(report.partial[0]), places=places)
    yield from _clues([*report.trends, *report.unused])
    if repair:  # which says more than anything below
        return
    narrowed = list(_narrowed(report))
    yield from (one for one in narrowed if one.kind == "value" and not in_loops)
    pairs = zip(casebook.cases, values, strict=False)
    results = [(case, value) for case, value in pairs if case.one_answer and value is not None]
    if any(is_script(case.operation) for case in casebook.cases):
        # A script's arguments have no names, and its results may be of several kinds.
        results = [(case, value) for case, value in results if len(case.expected) == 1]
        parameters = []
    if found := relation(results, parameters) or (parameters and sequence_relation(results)):
        yield Finding("relation", found)
    # One number passes for an array of one, but that is no case of being right to point out.
    lucky = {case for case, got in results if np.isscalar(got) and not np.isscalar(case.expected)}
    outcomes = [(case, is_right) for case, is_right in outcomes if not (is_right and case in lucky)]
    if found := entry_trigger(results, parameters) or trigger(outcomes, parameters):
        yield Finding("trigger", found)
    else:
        yield from _clues(report.branches)
    if found := broken_property(results):
        yield Finding("property", found)
    for kind, position, part in report.effects:
        yield Finding(kind, [_(EFFECTS[kind], name=parameters[position] + part)])
    yield from (one for one in narrowed if one.kind == "value_mostly")


def _is_where(repair: Finding, slip: Remark) -> bool:
    """Whether a slip is on a line of a repair that has no words of its own for it."""
    return repair.kind in ("repair", "two_repairs") and slip.place in repair.places


def _values(results: list[Any]) -> list[Any]:
    """What each case returned, with None for one that raised or did not end."""
    return [result[0] if isinstance(result, list) else None for result in results]


def _clues(remarks: Iterable[Remark]) -> Iterator[Finding]:
    """Findings that name a line, though the fault may be on another."""
    return (replace(finding_for(remark), is_fault=False) for remark in remarks)


def _named_slips(report: Report) -> list[Finding]:
    """The slips that a repair undoes. Some are blamed only if nothing else would do."""
    is_alone = len({place for _slip, place in report.repairs}) == 1 and not report.halfway
    named = (Remark(slip, place) for slip, place in report.repairs if slip in REMARKS)
    return [finding_for(one) for one in named if is_alone or one.kind not in _ONLY_ALONE]


def _repair(casebook: Casebook, report: Report) -> Finding | None:
    places = sorted({place for _slip, place in report.repairs}, key=lambda place: place.line)
    if report.halfway:
        known = [one for half in report.halfway for one in known_mistakes(casebook, _values(half))]
        if len(known) < len(report.halfway):  # one edit may have made a mistake that was not there
            known = []
        sentence = N_("Look at {place}: two small changes together fix every call tried.")
        return Finding("two_repairs", [*known, _(sentence, place=WHERE)], places)
    if named := _named_slips(report):
        return named[0]
    if not 0 < len(places) <= _MOST_PLACES:
        return None
    sentence = N_("Look at {place}: one small change there fixes every call tried.")
    if len(places) > 1:
        sentence = N_("Look at {place}: one small change, at any of them, fixes every call tried.")
    return Finding("repair", [_(sentence, place=WHERE)], places)


def _narrowed(report: Report) -> Iterator[Finding]:
    """What the intermediate values show. It blames lines only if they leave few in doubt."""
    for remark in report.intermediates:
        finding, suspects = finding_for(remark), report.suspects
        if suspects == [remark.place]:
            yield finding
        elif 0 < len(suspects) <= _MOST_PLACES and remark.kind != "value_mostly":  # more is wrong
            evidence = finding.sentences[0].replace(WHERE, EVIDENCE)
            in_doubt = _("That leaves {place} to look at.", place=WHERE)
            yield Finding(remark.kind, [evidence, in_doubt], suspects, evidence=remark.place)
        else:
            yield replace(finding, is_fault=False)
