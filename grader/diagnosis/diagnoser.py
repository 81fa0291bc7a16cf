"""The one way to a diagnosis, for pytest, the notebook and grading alike."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from grader.checks.verdict import Verdict
from grader.diagnosis.cases.callbacks import callbacks_in
from grader.diagnosis.cases.case import Casebook
from grader.diagnosis.collecting import Collector
from grader.diagnosis.examining.examination import enable_examination
from grader.diagnosis.explaining.findings import Explanation
from grader.diagnosis.inquiry import Inquiry, could_be_chance
from grader.records.calls import Student
from grader.records.results import Outcome
from grader.records.topic import Exercise


def needs_diagnosis(verdict: Verdict) -> bool:
    """Whether the function ran and failed, and the student has more to learn than the verdict."""
    trial = verdict.trial
    if trial is None or trial.measured or verdict.helpers:
        return False
    if verdict.mistake and trial.check.public and not could_be_chance(verdict):
        return False
    if trial.fault:
        is_ordinary = bool(trial.fault.exception) and not trial.fault.lacks
        return is_ordinary or (verdict.outcome is Outcome.TIMED_OUT and not trial.fault.loading)
    return verdict.outcome is Outcome.WRONG


class Diagnoser:
    """Explains failed verdicts.

    `recorded` gives the stored casebook of an exercise that has no solution here. Where a person is
    waiting, work stops at the `deadline`, a time by `time.monotonic`. Without one only steps
    count, so a diagnosis repeats exactly.
    """

    def __init__(
        self, recorded: Callable[[Exercise], Any] | None = None, deadline: float = math.inf
    ) -> None:
        self._recorded, self._deadline = recorded, deadline
        self._collectors: dict[Exercise, Collector] = {}
        enable_examination()

    def explain(
        self,
        verdict: Verdict,
        student: Student,
        texts: Mapping[str, str] | None,
        neighbours: Sequence[Exercise] = (),
        others: Iterable[Verdict] = (),
        effort: float = 1,
    ) -> Explanation:
        """Explain a verdict. In grading, `student` must be one that has seen no hidden input.

        `texts` are the student's modules and cells, or None in a running notebook. `others` are
        their verdicts on other exercises: one that has passed is not blamed for this failure.
        `effort` multiplies the steps that the search for a repair may take.
        """
        if not needs_diagnosis(verdict):
            return Explanation()
        exercise = verdict.exercise
        passed = (
            one.exercise for one in others if one.outcome is Outcome.PASSED and not one.helpers
        )
        right = [one.name for one in passed if one.topic == exercise.topic]
        inquiry = Inquiry(verdict, student, texts, right, self._deadline, effort)
        # A course may pass values of any kind, and no grade may be lost to an optional remark.
        with suppress(Exception), np.errstate(all="ignore"):
            if exercise.reference:
                if exercise not in self._collectors:
                    halfway = (time.monotonic() + self._deadline) / 2
                    self._collectors[exercise] = Collector(exercise, neighbours, halfway)
                collector = self._collectors[exercise]
                return inquiry.explanation(collector.casebook, collector)
            if self._recorded and (stored := self._recorded(exercise)):
                casebook = Casebook.from_stored(stored, callbacks_in(verdict.trials))
                return inquiry.explanation(casebook, None)
        return Explanation()
