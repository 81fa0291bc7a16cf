"""The one way to a diagnosis, for pytest, the notebook and grading alike."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from grader.checks.verdict import Verdict
from grader.diagnosis.cases import Casebook
from grader.diagnosis.collecting import Collector
from grader.diagnosis.examination import enable_examination
from grader.diagnosis.findings import Explanation
from grader.diagnosis.inquiry import Inquiry
from grader.records.calls import Student
from grader.records.results import Outcome
from grader.records.topic import Exercise


def needs_diagnosis(verdict: Verdict) -> bool:
    """Whether the function ran and failed, and the student has more to learn than the verdict."""
    trial = verdict.trial
    if trial is None or trial.measured or verdict.helpers:
        return False
    if verdict.mistake and trial.check.public:
        return False
    if trial.fault:
        is_ordinary = bool(trial.fault.exception) and not trial.fault.lacks
        return is_ordinary or (verdict.outcome is Outcome.TIMED_OUT and not trial.fault.loading)
    return verdict.outcome is Outcome.WRONG


class Diagnoser:
    """Explains failed verdicts.

    `recorded` gives the stored casebook of an exercise that has no solution here. `seconds` bounds
    an examination where a person is waiting. Without it only steps count, so it repeats exactly.
    """

    def __init__(
        self, recorded: Callable[[Exercise], Any] | None = None, seconds: float = 0
    ) -> None:
        self._recorded, self._seconds = recorded, seconds
        self._collectors: dict[Exercise, Collector] = {}
        enable_examination()

    def explain(
        self,
        verdict: Verdict,
        student: Student,
        texts: Mapping[str, str] | None,
        neighbours: Sequence[Exercise] = (),
    ) -> Explanation:
        """Explain a verdict. In grading, `student` must be one that has seen no hidden input.

        `texts` are the student's modules and cells, or None in a running notebook.
        """
        # A course may pass values of any kind, and no grade may be lost to an optional remark.
        with suppress(Exception), np.errstate(all="ignore"):
            if needs_diagnosis(verdict):
                return self._explain(
                    verdict, Inquiry(verdict, student, texts, self._seconds), neighbours
                )
        return Explanation()

    def _explain(
        self, verdict: Verdict, inquiry: Inquiry, neighbours: Sequence[Exercise]
    ) -> Explanation:
        exercise, collector = verdict.exercise, None
        if exercise.reference:
            if exercise not in self._collectors:
                self._collectors[exercise] = Collector(exercise, neighbours)
            collector = self._collectors[exercise]
            casebook = collector.casebook
        else:
            stored = self._recorded(exercise) if self._recorded else None
            casebook = Casebook.from_stored(stored) if stored else Casebook()
        return inquiry.explanation(casebook, collector) if casebook.cases else Explanation()
