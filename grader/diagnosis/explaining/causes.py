"""Choosing what to say of a failure, from an examination's report."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from grader.diagnosis.cases.case import Case, Casebook
from grader.diagnosis.cases.scripts import is_script
from grader.diagnosis.explaining import sentences
from grader.diagnosis.explaining.findings import EVIDENCE, WHERE, Finding
from grader.diagnosis.explaining.properties import broken_property
from grader.diagnosis.explaining.relations import relation
from grader.diagnosis.explaining.report import Report
from grader.diagnosis.explaining.resemblance import known_mistakes
from grader.diagnosis.explaining.triggers import entry_trigger, trigger
from grader.i18n import _
from grader.records.calls import Place

_MOST_PLACES = 3  # a repair that could be on more lines than this points nowhere


def causes(
    signature: str, casebook: Casebook, report: Report, outcomes: list[tuple[Case, bool]]
) -> Iterator[Finding]:
    """Everything that can be said, the most useful first."""
    values = [result[0] if isinstance(result, list) else None for result in report.results]
    parameters = _parameters(signature)
    for kind, place, name in report.certain:
        yield sentences.slip(kind, place, name)
        return
    repaired = list(_repairs(casebook, report))
    if known := known_mistakes(casebook, values, pairs=bool(report.halfway) or not repaired):
        yield Finding("known_mistakes", known)
    yield from (one for one in repaired if not (known and report.halfway))
    for kind, place, name in report.likely:
        yield sentences.slip(kind, place, name)
    if repaired:  # which says more than anything below
        yield from (_hint(*one) for one in report.unused[:1])
        return
    yield from (_hint(*one) for one in (*report.trends, *report.unused[:1]))
    narrowed = list(_narrowed(report))
    is_placed = any(one.kind == "value" for one in narrowed)
    yield from narrowed if is_placed else ()
    pairs = zip(casebook.cases, values, strict=False)
    results = [(case, value) for case, value in pairs if case.one_answer and value is not None]
    if any(is_script(case.operation) for case in casebook.cases):
        # A script's arguments have no names, and its results may be of several kinds.
        results = [(case, value) for case, value in results if len(case.expected) == 1]
        parameters = []
    if found := relation(results, parameters):
        yield Finding("relation", found)
    if found := entry_trigger(results, parameters) or trigger(outcomes, parameters):
        yield Finding("trigger", found)
    yield from (_hint(*one) for one in report.branches)
    if found := broken_property(results):
        yield Finding("property", found)
    for kind, i, part in report.effects:
        yield Finding(kind, [_(sentences.EFFECTS[kind], name=parameters[i] + part)])
    yield from () if is_placed else narrowed


def _hint(kind: str, place: Place, name: str) -> Finding:
    """A finding that names a line, though the fault may be on another."""
    return replace(sentences.slip(kind, place, name), is_fault=False)


def _repairs(casebook: Casebook, report: Report) -> Iterator[Finding]:
    named = [(slip, places[0]) for slip, places in report.repairs if slip in sentences.SLIPS]
    places = sorted({p for _slip, found in report.repairs for p in found}, key=lambda p: p.line)
    if named and (named[0][0] != "brackets" or len(places) == 1):
        yield sentences.slip(*named[0])
    elif report.halfway:
        halves = ([r[0] if isinstance(r, list) else None for r in half] for half in report.halfway)
        known = [line for half in halves for line in known_mistakes(casebook, half)]
        yield Finding("two_repairs", [*known, sentences.two_changes()], places)
    elif 0 < len(places) <= _MOST_PLACES:
        yield Finding("repair", [sentences.one_change(len(places))], places)


def _narrowed(report: Report) -> Iterator[Finding]:
    for kind, place, name in report.intermediates:
        finding, suspects = sentences.slip(kind, place, name), report.suspects
        if suspects == [place]:
            yield finding
        elif 0 < len(suspects) <= _MOST_PLACES:
            lines = [finding.sentences[0].replace(WHERE, EVIDENCE), sentences.left_in_doubt()]
            yield Finding(kind, lines, suspects, evidence=place)
        else:
            yield replace(finding, is_fault=False)


@cache
def _parameters(signature: str) -> list[str]:
    definition = ast.parse(f"{signature} ...").body[0]
    return (
        [one.arg for one in definition.args.args] if isinstance(definition, ast.FunctionDef) else []
    )
