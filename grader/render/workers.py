"""Spreading the typesetting of a release over the processor's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, Self, TypeVar

from grader.course.course import Course
from grader.machine import cores
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release

T = TypeVar("T")
R = TypeVar("R")

# Takes steps, their description and their count. Yields the steps, and may show a progress bar.
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]

# Each process has a problem set of its own, because questions hold functions that do not pickle.
_problems: ProblemSet
_interrupted = threading.Event()


class Workers:
    """Processes that each hold the problem set. With one job, this process does the work."""

    def __init__(self, problems: ProblemSet, jobs: int) -> None:
        self.problems, self._jobs = problems, jobs
        self._pool: ProcessPoolExecutor | None = None

    def map(self, work: Callable[[ProblemSet, T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Yield `work(problems, task)` for each task, in order."""
        if self._jobs == 1:
            return (work(self.problems, task) for task in tasks)
        started = deque(self._started_pool().submit(_run, work, task) for task in tasks)
        return (started.popleft().result() for _task in range(len(started)))

    def _started_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # A fork starts with all that is imported and loaded, but is safe only if the process
            # has one thread. Linux lists them, those of Typst included.
            may_fork = len(list(Path("/proc/self/task").glob("*"))) == 1
            context = multiprocessing.get_context("fork" if may_fork else "spawn")
            course, release = self.problems.course, self.problems.release
            start = course if may_fork else course.root, release
            self._pool = ProcessPoolExecutor(self._jobs, context, _start, start)
        return self._pool

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def default_jobs() -> int:
    """Return how many processes to typeset with when the user does not say."""
    return min(cores(), 8)  # more would cost memory and start-up time for little gain


def _start(course: Course | Path, release: Release) -> None:
    global _problems
    signal.signal(signal.SIGINT, _note_interrupt)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["RAYON_NUM_THREADS"] = "1"  # one Typst thread, since every core has a process
    gc.freeze()  # by default, a tenth of drawing figures goes on collecting garbage
    _problems = ProblemSet(course if isinstance(course, Course) else Course(course), release)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(work: Callable[[ProblemSet, T], R], task: T) -> R:
    """Run one task. Ctrl-C reaches every process, and ends this and queued tasks quietly."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if _interrupted.is_set():
            raise KeyboardInterrupt
        return work(_problems, task)
    except KeyboardInterrupt:
        _interrupted.set()
        raise
    finally:
        signal.signal(signal.SIGINT, _note_interrupt)


def _note_interrupt(*_signal: object) -> None:
    _interrupted.set()
