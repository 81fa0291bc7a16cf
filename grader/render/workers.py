"""Spreading the typesetting of a release over the processor's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from grader.course.course import Course
from grader.machine import cores
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release

T = TypeVar("T")
R = TypeVar("R")

# Each process loads its own problem set, because questions hold functions that cannot be pickled.
_problems: ProblemSet
_interrupted = threading.Event()


class Workers:
    """Processes that each hold the problem set. With one job, this process does the work."""

    def __init__(self, problems: ProblemSet, jobs: int) -> None:
        self.problems = problems
        self._pool = None
        if jobs > 1:
            # Forking is unsafe here, because Typst and the progress bar have threads.
            self._pool = ProcessPoolExecutor(
                jobs,
                multiprocessing.get_context("spawn"),
                _start,
                (problems.course.root, problems.release),
            )

    def map(self, work: Callable[[ProblemSet, T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Yield `work(problems, task)` for each task, in order."""
        if self._pool is None:
            return (work(self.problems, task) for task in tasks)
        return self._pool.map(partial(_run, work), tasks)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def default_jobs() -> int:
    """Return how many processes to typeset with when the user does not say."""
    return min(cores(), 8)  # more would cost memory and start-up time for little gain


def _start(root: Path, release: Release) -> None:
    global _problems
    signal.signal(signal.SIGINT, _note_interrupt)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["RAYON_NUM_THREADS"] = "1"  # one Typst thread, since every core has a process
    gc.set_threshold(50_000)  # at the default, a tenth of drawing figures goes on collecting
    _problems = ProblemSet(Course(root), release)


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
