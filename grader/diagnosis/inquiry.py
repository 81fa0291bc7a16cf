"""Diagnosing one function: have it examined until a call fails, and find a call to try."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from grader.checks.session import Session
from grader.checks.trial import TrustedFunction, run_check
from grader.checks.verdict import Verdict
from grader.diagnosis.cases.case import Case, Casebook
from grader.diagnosis.cases.scripts import is_script
from grader.diagnosis.cases.values import is_discrete
from grader.diagnosis.collecting import Collector
from grader.diagnosis.examining.examination import EXAMINE, Request
from grader.diagnosis.examining.report import RAISED, UNFINISHED, Report
from grader.diagnosis.explaining.causes import causes
from grader.diagnosis.explaining.examples import call_to_try
from grader.diagnosis.explaining.findings import Explanation, Finding
from grader.diagnosis.explaining.reading import read_report
from grader.diagnosis.explaining.resemblance import rules_out
from grader.records.calls import Call, Reply, Student
from grader.records.plain import encode
from grader.records.results import Outcome

_MOST_FINDINGS = 2
_MOST_REPLAYS, _MOST_DIRECT_CALLS = 4, 6
_WORKED_BY_HAND = 14  # the most entries in a call that a student could work out by hand


def could_be_chance(verdict: Verdict) -> bool:
    """Whether a known mistake was named from labels or truth values, which often agree by luck."""
    replies = (reply for trial in verdict.trials for reply in trial.replies if not reply.fault)
    return all(is_discrete(reply.value) for reply in replies)


class Inquiry:
    """The diagnosis of one function. `deadline` is a time by `time.monotonic`, or infinity."""

    def __init__(
        self,
        verdict: Verdict,
        student: Student,
        texts: Mapping[str, str] | None,
        right_helpers: Sequence[str],
        deadline: float,
        effort: float,
    ) -> None:
        assert verdict.trial
        self._verdict, self._exercise, self._check = verdict, verdict.exercise, verdict.trial.check
        self._student, self._texts, self._deadline = student, texts, deadline
        self._right_helpers, self._effort = right_helpers, effort
        self._ended: dict[Case, Any] = {}  # the calls that gave a result, each with that
        self._failed_directly: list[Case] = []  # on the code itself, and not on its copy

    def _has_failed(self, case: Case) -> bool:
        """Whether the student's own code failed this call, as the one that feedback quotes."""
        if not (case.public and case.check == self._check.name and self._verdict.call):
            return case in self._failed_directly
        has_references = is_script(case.operation) or any(map(callable, case.values))
        return has_references or case.arguments.encode() == self._verdict.call.arguments

    def explanation(self, casebook: Casebook, collector: Collector | None) -> Explanation:
        """What the cases show. `collector` can find more of them, where there is a solution."""
        mistake, is_refuted = self._verdict.mistake, False
        if mistake and could_be_chance(self._verdict):
            report = self._examine(casebook, explain=False)
            is_refuted = bool(report and rules_out(casebook, report.results, mistake))
            if self._check.public and not is_refuted:
                return Explanation()
        explain = is_refuted or not mistake
        for tried in self._casebooks(casebook, collector):
            report = self._examine(tried, explain=explain)
            outcomes = list(self._outcomes(tried.cases, report)) if report else []
            wrong = [case for case, is_right in outcomes if not is_right] or self._failed_directly
            if wrong:
                break
        findings: list[Finding] = []
        if report and wrong and explain:
            found = causes(self._exercise.parameters, tried, report, outcomes)
            findings += islice(found, _MOST_FINDINGS)
        if not (self._check.public and any(one.places and one.is_fault for one in findings)):
            findings += self._example(wrong, tried, collector)
        return Explanation(findings, report.home if report else None, is_refuted)

    def _casebooks(self, casebook: Casebook, collector: Collector | None) -> Iterator[Casebook]:
        """One set of cases after another, for as long as none has shown the failure."""
        yield casebook
        if not collector or self._check.public:
            return
        with_fresh = self._extended(casebook, collector.more_from(self._check))
        yield with_fresh
        if lookalikes := collector.like_those_of(self._check):
            yield self._extended(casebook, lookalikes)
        # A direct call has no limit on its steps, so it is made only where nobody is waiting.
        left = [c for c in with_fresh.cases if c not in self._ended and not c.public]
        for case in left[:_MOST_DIRECT_CALLS] if self._deadline == math.inf else ():
            if self._fails_directly(case):
                self._failed_directly.append(case)
                yield Casebook([case])

    def _extended(self, casebook: Casebook, more: list[Case]) -> Casebook:
        # A slow function does not get through all the cases, and then the new ones come first.
        if any(case not in self._ended for case in casebook.cases):
            return Casebook([*more, *casebook.cases], callbacks=casebook.callbacks)
        return replace(casebook, cases=[*casebook.cases, *more])

    def _fails_directly(self, case: Case) -> bool:
        if case.operation != "call" or any(map(callable, case.values)):
            return False
        exercise, arguments = self._exercise, case.arguments.encode()
        call = Call(exercise.topic, exercise.name, arguments, limits=exercise.limits)
        reply = self._student.answer(call)
        if reply.fault:
            return reply.fault.outcome is self._verdict.outcome
        self._ended[case] = reply.value
        if case.accepts(reply.value):
            return False
        return case.one_answer or self._check_rejects(case)

    def _examine(self, casebook: Casebook, *, explain: bool) -> Report | None:
        exercise, cases, seconds = self._exercise, casebook.cases, self._deadline - time.monotonic()
        if seconds <= 0 or not cases:
            return None
        request = Request(
            casebook.rows,
            explain,
            [i for i, case in enumerate(cases) if self._has_failed(case)],
            casebook.known_by_probe,
            casebook.intermediates,
            casebook.responses,
            casebook.callbacks,
            self._verdict.outcome is Outcome.TIMED_OUT,
            seconds,
            self._right_helpers,
            self._effort,
        )
        link = Session(exercise, self._student.answer, public=True)
        given = [(exercise.name, self._texts, vars(request)), {}]
        arguments = encode(given, lambda callback: ["callback", link.add_callback(callback)])
        call = Call(exercise.topic, exercise.name, arguments, operation=EXAMINE, link=link)
        report = read_report(self._student.answer(call).value, self._texts)
        results = zip(cases, report.results if report else (), strict=False)
        self._ended |= {case: result[0] for case, result in results if isinstance(result, list)}
        return report

    def _outcomes(self, cases: Sequence[Case], report: Report) -> Iterator[tuple[Case, bool]]:
        """Each case on which it is certain whether the function is right, and whether it is."""
        # A public check has shown one failing call already, so fewer more are needed.
        replays_left = _MOST_REPLAYS // 2 if self._check.public else _MOST_REPLAYS
        for case, result in zip(cases, report.results, strict=False):
            if not isinstance(result, list):
                is_known = self._has_failed(case) or self._verdict.outcome is Outcome.TIMED_OUT
                if result == RAISED or (result == UNFINISHED and is_known):
                    yield case, False
            elif case.accepts(result[0]):
                yield case, True
            elif case.one_answer or self._has_failed(case):
                yield case, False
            elif case.check and replays_left:
                replays_left -= 1
                if self._check_rejects(case):
                    yield case, False

    def _check_rejects(self, case: Case) -> bool:
        """Whether the case's check fails on the student's results, through this call alone.

        A check may relate two results, and the student's need not fit one of the solution's.
        """
        exercise = self._exercise
        check = next((check for check in exercise.checks if check.name == case.check), None)
        if check is None or exercise.reference is None or time.monotonic() > self._deadline:
            return False
        results = {one.arguments.encode(): value for one, value in self._ended.items()}
        substitute = _Substitute(TrustedFunction(exercise.reference), results)
        trial = run_check(exercise, check, substitute, case.seed)
        blamed = {trial.calls[index].arguments.decode() for index in trial.quoted}
        return trial.outcome is Outcome.WRONG and blamed == {case.arguments}

    def _example(
        self, wrong: list[Case], casebook: Casebook, collector: Collector | None
    ) -> list[Finding]:
        """The simplest failing call, if it is news to the student and grading does not use it."""
        hidden = (trial for trial in self._verdict.trials if not trial.check.public)
        graded = {call.arguments.decode() for trial in hidden for call in trial.calls}
        if self._check.public:
            shown = next((case.size for case in wrong if self._has_failed(case)), 0)
            wrong = [case for case in wrong if case.size <= min(_WORKED_BY_HAND, shown * 2 / 3)]
        elif collector and wrong and (simplest := min(wrong, key=_complexity)).check:
            smaller = Casebook(collector.shrunken(simplest), callbacks=casebook.callbacks)
            if report := self._examine(smaller, explain=False):
                wrong = wrong + [c for c, ok in self._outcomes(smaller.cases, report) if not ok]
        # Where no call is sure to fail, one whose result is not the solution's is the next best.
        unsure = () if self._check.public else self._ended.items()
        differing = (case for case, got in unsure if not case.check and not case.accepts(got))
        for cases in (wrong, differing):
            for case in sorted(cases, key=_complexity):
                sentence = call_to_try(self._exercise.name, case, has_failed=cases is wrong)
                if sentence and not (case.is_graded or case.arguments in graded):
                    return [Finding("example", [sentence])]
        return []


class _Substitute(NamedTuple):
    """Answers with the student's results where they are known, and else with the solution's."""

    solution: Student
    results: Mapping[bytes, Any]  # by the call's arguments

    def answer(self, call: Call) -> Reply:
        if call.arguments in self.results:
            return Reply(self.results[call.arguments])
        return self.solution.answer(call)


def _complexity(case: Case) -> int:
    """About how long the call takes to read."""
    return len(repr([v.tolist() if isinstance(v, np.ndarray) else v for v in case.values]))
