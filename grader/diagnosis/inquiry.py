"""Diagnosing one function: have it examined, weigh the report, and choose what to say."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from grader.checks.trial import TrustedFunction, run_check
from grader.checks.verdict import Verdict
from grader.diagnosis import sentences
from grader.diagnosis.cases import Case, Casebook
from grader.diagnosis.collecting import Collector
from grader.diagnosis.examination import EXAMINE, RAISED, Request
from grader.diagnosis.findings import WHERE, WITNESS, Explanation, Finding
from grader.diagnosis.relations import relation
from grader.diagnosis.report import Report, read_report
from grader.diagnosis.resemblance import known_mistakes
from grader.diagnosis.scripts import is_script
from grader.diagnosis.triggers import entry_trigger, trigger
from grader.records.calls import Call, Reply, Student
from grader.records.plain import encode
from grader.records.results import Outcome

_MOST_FINDINGS = 2
_MOST_PLACES = 3  # a repair that could be on more lines than this points nowhere
_MOST_REPLAYS = 4
_WORKED_BY_HAND = 14  # entries


class Inquiry:
    """The diagnosis of one function."""

    def __init__(
        self, verdict: Verdict, student: Student, texts: Mapping[str, str] | None, seconds: float
    ) -> None:
        assert verdict.trial
        self._verdict, self._exercise, self._check = verdict, verdict.exercise, verdict.trial.check
        self._student, self._texts, self._seconds = student, texts, seconds

    def _has_failed(self, case: Case) -> bool:
        """Whether this is the public call that the student's feedback quotes."""
        if not (case.public and case.check == self._check.name and self._verdict.call):
            return False
        return is_script(case.operation) or case.arguments.encode() == self._verdict.call.arguments

    def explanation(self, casebook: Casebook, collector: Collector | None) -> Explanation:
        """What the cases show. `collector` can find more of them, where there is a solution."""
        report = self._examine(casebook, explain=not self._verdict.mistake)
        if report is None:
            return Explanation()
        outcomes = list(self._outcomes(casebook.cases, report))
        if collector and not self._check.public and all(ok for _case, ok in outcomes):
            more = [*casebook.cases, *collector.more_from(self._check)]
            casebook = Casebook(more, casebook.symptoms, casebook.waypoints)
            report = self._examine(casebook, explain=not self._verdict.mistake) or report
            outcomes = list(self._outcomes(casebook.cases, report))
        wrong = [case for case, is_right in outcomes if not is_right]
        findings: list[Finding] = []
        if wrong and not self._verdict.mistake:
            for finding in self._causes(casebook, report, outcomes):
                findings.append(finding)
                if len(findings) == _MOST_FINDINGS:
                    break
        is_placed = any(finding.places and finding.is_fault for finding in findings)
        if wrong and not (self._check.public and is_placed):
            findings += self._example(wrong, collector)
        return Explanation(findings, report.home)

    def _examine(self, casebook: Casebook, *, explain: bool) -> Report | None:
        exercise, cases = self._exercise, casebook.cases
        request = Request(
            [case.row() for case in cases],
            explain,
            next((i for i, case in enumerate(cases) if self._has_failed(case)), None),
            casebook.symptoms_by_probe,
            casebook.waypoints,
            self._verdict.outcome is Outcome.TIMED_OUT,
            self._seconds,
        )
        arguments = encode([(exercise.name, self._texts, vars(request)), {}])
        call = Call(exercise.topic, exercise.name, arguments, operation=EXAMINE)
        return read_report(self._student.answer(call).value, self._texts)

    def _outcomes(self, cases: Sequence[Case], report: Report) -> Iterator[tuple[Case, bool]]:
        """Each case on which it is certain whether the function is right, and whether it is."""
        replays = iter(range(_MOST_REPLAYS))
        for case, result in zip(cases, report.results, strict=False):
            if not isinstance(result, list):
                if result == RAISED or self._verdict.outcome is Outcome.TIMED_OUT:
                    yield case, False
            elif case.accepts(result[0]):
                yield case, True
            elif (
                case.one_answer
                or self._has_failed(case)
                or (next(replays, None) is not None and self._check_rejects(case, result[0]))
            ):
                yield case, False

    def _check_rejects(self, case: Case, value: Any) -> bool:
        """Run the case's check on the solution, with this one result in place of its own."""
        exercise = self._exercise
        check = next((check for check in exercise.checks if check.name == case.check), None)
        if check is None or exercise.reference is None:
            return False
        substitute = _Substitute(TrustedFunction(exercise.reference), case, value)
        return run_check(exercise, check, substitute, case.seed).outcome is Outcome.WRONG

    def _causes(
        self, casebook: Casebook, report: Report, outcomes: list[tuple[Case, bool]]
    ) -> Iterator[Finding]:
        """Everything that can be said, the most useful first."""
        values = [result[0] if isinstance(result, list) else None for result in report.results]
        parameters = _parameters(self._exercise.signature)
        for kind, place, name in report.certain:
            yield sentences.slip(kind, place, name)
            return
        repaired = list(_repairs(casebook, report))
        if known := known_mistakes(casebook, values, pairs=bool(report.halfway) or not repaired):
            yield Finding("known_mistakes", known)
        yield from (one for one in repaired if not (known and report.halfway))
        for kind, place, name in report.likely:
            yield sentences.slip(kind, place, name)
        narrowed = list(_narrowed(report))
        is_placed = any(one.kind == "value" for one in narrowed)
        yield from narrowed if is_placed else ()
        if not any(is_script(case.operation) for case in casebook.cases):
            pairs = zip(casebook.cases, values, strict=False)
            results = [
                (case, value) for case, value in pairs if case.one_answer and value is not None
            ]
            if found := relation(results, parameters):
                yield Finding("relation", found)
            if found := entry_trigger(results, parameters) or trigger(outcomes, parameters):
                yield Finding("trigger", found)
        for kind, place, name in report.hints[:1]:
            yield replace(sentences.slip(kind, place, name), is_fault=False)
        yield from () if is_placed else narrowed

    def _example(self, wrong: list[Case], collector: Collector | None) -> list[Finding]:
        """The simplest failing call, if it is news to the student and grading does not use it."""
        hidden = (trial for trial in self._verdict.trials if not trial.check.public)
        graded = {call.arguments.decode() for trial in hidden for call in trial.calls}
        simplest = min(wrong, key=_complexity)
        if not self._check.public and collector and simplest.check:
            smaller = collector.shrunken(simplest)
            if smaller and (report := self._examine(Casebook(smaller), explain=False)):
                wrong = wrong + [case for case, ok in self._outcomes(smaller, report) if not ok]
        shown = next((case.size for case in wrong if self._has_failed(case)), 0)
        for case in sorted(wrong, key=_complexity):
            if self._check.public and not case.size <= min(_WORKED_BY_HAND, shown * 2 / 3):
                continue
            sentence = sentences.call_to_try(self._exercise.name, case)
            if sentence and case.arguments not in graded:
                return [Finding("example", [sentence])]
        return []


class _Substitute:
    """The solution, except for one call."""

    def __init__(self, solution: Student, case: Case, value: Any) -> None:
        self._solution, self._arguments, self._value = solution, case.arguments.encode(), value

    def answer(self, call: Call) -> Reply:
        is_it = call.arguments == self._arguments
        return Reply(self._value) if is_it else self._solution.answer(call)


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
    for kind, place, name in report.waypoints:
        finding, suspects = sentences.slip(kind, place, name), report.suspects
        if suspects == [place]:
            yield finding
        elif 0 < len(suspects) <= _MOST_PLACES:
            lines = [finding.sentences[0].replace(WHERE, WITNESS), sentences.left_in_doubt()]
            yield Finding(kind, lines, suspects, witness=place)
        else:
            yield replace(finding, is_fault=False)


def _complexity(case: Case) -> int:
    """About how long the call takes to read."""
    return len(
        repr([np.asarray(v).tolist() if isinstance(v, np.ndarray) else v for v in case.values])
    )


@cache
def _parameters(signature: str) -> list[str]:
    definition = ast.parse(f"{signature} ...").body[0]
    return (
        [one.arg for one in definition.args.args] if isinstance(definition, ast.FunctionDef) else []
    )
