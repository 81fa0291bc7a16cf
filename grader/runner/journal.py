"""A record of the top-level statements that failed, so that a restarted worker can skip them."""

from typing import NamedTuple

from grader.runner.failure import Failure

# The share of a call's time limits that a statement gets when no function needs it.
EXPERIMENT_SHARE = 0.2
_MOST_FAILURES = 1000  # that are remembered


class Step(NamedTuple):
    """One top-level statement or, with no line, the parsing of a file or cell."""

    source: str  # a module's name, or a code cell's number
    line: int = 0
    column: int = 0
    is_experiment: bool = False  # no exercise needs it

    @property
    def time_share(self) -> float:
        """How much of a call's time limits this step may use."""
        return EXPERIMENT_SHARE if self.is_experiment else 1


class Journal:
    """The steps of loading that failed. The grader keeps a copy of each worker's."""

    def __init__(self) -> None:
        self.failures: dict[Step, Failure] = {}
        self.abandoned: dict[Step, Failure] = {}  # those of them that are never run again
        self.skips_experiments = False

    def enter(self, step: Step | None) -> None:
        """Called when a step starts to run. None stands for the call itself."""

    def fail(self, step: Step, failure: Failure, *, run_again: bool) -> None:
        """Remember that a step failed."""
        if len(self.failures) < _MOST_FAILURES:
            self.failures[step] = failure
            if not run_again:
                self.abandoned[step] = failure

    def abandon(self, step: Step, failure: Failure) -> Failure:
        """Remember a step that had to be stopped from outside, so that the next try omits it."""
        failure = failure._replace(
            source=step.source, line=step.line, loading=True, needed=not step.is_experiment
        )
        self.failures[step] = self.abandoned[step] = failure
        self.skips_experiments |= step.is_experiment
        return failure
