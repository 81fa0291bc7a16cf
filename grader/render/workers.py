"""Spreading the typesetting of a release over the processor's cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from grader.course.course import Course
from grader.machine import cores
from grader.processes import may_fork, processes
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release

T = TypeVar("T")
R = TypeVar("R")
# Takes steps, their description and their count. Yields the steps, and may show a progress bar.
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]
_MOST_JOBS = 8  # by default; more would cost memory and start-up time for little gain
_Job = tuple[Callable[[ProblemSet, Any], Any], Any]


class Workers(ExitStack):
    """Processes that each hold the problem set. With one job, this process does the work."""

    def __init__(self, problems: ProblemSet, jobs: int | None = None) -> None:
        super().__init__()
        self.problems, self._jobs = problems, jobs or min(cores(), _MOST_JOBS)

    def map(self, work: Callable[[ProblemSet, T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Yield `work(problems, task)` for each task, in order."""
        if self._jobs == 1:
            return (work(self.problems, task) for task in tasks)
        started = deque(self._submit((work, task)) for task in tasks)
        return (started.popleft().result() for _task in range(len(started)))

    @cached_property
    def _submit(self) -> Callable[[_Job], Future[Any]]:
        return self.enter_context(processes(_Worker(self.problems), self._jobs, fork=may_fork()))


class _Worker:
    def __init__(self, problems: ProblemSet) -> None:
        self._problems = problems

    def __call__(self, job: _Job) -> object:
        os.environ["RAYON_NUM_THREADS"] = "1"  # one Typst thread, since every core has a process
        work, task = job
        return work(self._problems, task)

    def __reduce__(self) -> tuple[object, ...]:
        """A course holds functions that do not pickle, so a new process loads it again."""
        return _load_worker, (self._problems.course.root, self._problems.release)


def _load_worker(root: Path, release: Release) -> _Worker:
    return _Worker(ProblemSet(Course(root), release))
