"""The one scoring path for code: pytest, `grade`, nbgrader and `verify` all ask a judge."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.checks.compare import ATOL, Mismatch, alike
from grader.checks.describe import show
from grader.checks.trial import Trial, mistake_trial, run_check
from grader.checks.verdict import Verdict
from grader.records.calls import Reply, Student
from grader.records.results import Outcome
from grader.records.topic import Exercise, Mistake


class Judge:
    """Judges any number of students on the hidden inputs that `seed` gives.

    With `reuse`, `verdicts` remembers the replies that passed, which saves time over a class.
    """

    def __init__(self, seed: str = "", *, reuse: bool = False) -> None:
        self.seed, self._reuse = seed, reuse
        self._passes: dict[tuple[Exercise, str], list[Trial]] = defaultdict(list)

    def verdict(self, exercise: Exercise, student: Student) -> Verdict:
        """Run one exercise's checks on a student's code. It never reuses a pass."""
        return Judge(self.seed).verdicts([exercise], student)[0]

    def verdicts(self, exercises: Sequence[Exercise], student: Student) -> list[Verdict]:
        """Run the checks of several exercises, and return a verdict for each in order."""
        trials: dict[Exercise, list[Trial]] = {exercise: [] for exercise in exercises}
        # Every public check runs before any hidden one. Feedback quotes the code's own text from
        # public checks only, and at that point the code has seen no hidden input to leak.
        for public in (True, False):
            for exercise, done in trials.items():
                for check in exercise.checks:
                    if check.public == public and not any(map(_is_final, done)):
                        passes = self._passes[exercise, check.name] if self._reuse else None
                        done.append(run_check(exercise, check, student, self.seed, passes))
        return [self.conclude(exercise, done) for exercise, done in trials.items()]

    def conclude(self, exercise: Exercise, trials: Sequence[Trial]) -> Verdict:
        """The verdict that these trials come to, with the known mistake that accounts for them."""
        verdict = Verdict.of(exercise, trials)
        # Exceptions alone are too alike to tell one mistake from another.
        wrong = [trial for trial in trials if trial.outcome is Outcome.WRONG]
        if not wrong or verdict.outcome is Outcome.GRADER_ERROR:
            return verdict
        matches = [one for one in exercise.mistakes if self._replied_as(one, exercise, trials)]
        if len(matches) == 1:
            return replace(verdict, mistake=matches[0])
        return replace(verdict, signature=_signature(wrong))

    def _replied_as(self, mistake: Mistake, exercise: Exercise, trials: Sequence[Trial]) -> bool:
        """Whether the student's code gave the same replies as a known mistake."""
        # A check of tiny values, such as energies in joules, has a finer tolerance: use the finest.
        atol = min((t.error.atol for t in trials if isinstance(t.error, Mismatch)), default=ATOL)
        for trial in trials:
            if callable(mistake.behaviour):
                known = mistake_trial(exercise, trial.check, mistake, self.seed).replies
            else:
                known = mistake.behaviour.get(trial.check.name, [])
            pairs = zip(reversed(trial.replies), reversed(known), strict=True)
            if len(trial.replies) != len(known) or not all(_same(*two, atol) for two in pairs):
                return False
        return True


def _is_final(trial: Trial) -> bool:
    """Whether the exercise's remaining checks are skipped after this trial.

    After a wrong value or an exception, the other checks still help to name the mistake.
    """
    fault = trial.fault
    if fault is None or trial.check.points:  # the other checks' points can still be earned
        return False
    return not (fault.outcome is Outcome.CRASHED and fault.exception)


def _same(reply: Reply, known: Reply, atol: float) -> bool:
    if reply.fault and known.fault:
        return reply.fault.exception == known.fault.exception
    return not (reply.fault or known.fault) and alike(reply.value, known.value, atol)


def _signature(wrong: Iterable[Trial]) -> str:
    """A hash that is equal for students whose code returned the same wrong values."""
    seen = [(t.check.name, len(t.replies), show(t.replies[-1].value)) for t in wrong if t.replies]
    return hashlib.sha256(repr(seen).encode(errors="replace")).hexdigest()[:12]
