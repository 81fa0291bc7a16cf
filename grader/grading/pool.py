"""A class's submissions, marked on every core and handed back in order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import NoReturn, Protocol, TypeVar

from grader.grading.marker import Marker
from grader.machine import cores
from grader.records.submission import Marks, Submission

# How far marking runs ahead of a slow submission. Only this much is ever held in memory.
_AHEAD, _AHEAD_BYTES = 256, 32 * 2**20
_WAKE_SECONDS = 0.2

Submit = Callable[[Submission], Future[Marks]]
_inherited: Marker  # in a process of the pool


class Job(Protocol):
    """A submission, with whatever the caller wants back beside its marks."""

    @property
    def submission(self) -> Submission: ...

    @property
    def size(self) -> int:
        """About how many bytes of memory it holds while it waits."""


J = TypeVar("J", bound=Job)


@contextmanager
def marking(
    marker: Marker, jobs: Iterable[J], at_once: int | None
) -> Iterator[Iterator[tuple[J, Marks]]]:
    """Gives each job with its marks, in order. Leaving the block ends all workers.

    Raises `InputError` on entry if the back end does not work here. `at_once` is how many
    submissions are marked at the same time; by default, one a core.
    """
    at_once = at_once or cores()
    with ExitStack() as stack:
        if at_once == 1:
            stack.callback(marker.close)
            marker.check()
            yield ((job, marker.mark(job.submission)) for job in jobs)
        else:
            start = _threads if marker.backend.is_thread_safe else _processes
            submit = start(marker, at_once, stack)
            stack.callback(marker.close)
            yield _in_order(marker, jobs, submit)


def _in_order(marker: Marker, jobs: Iterable[J], submit: Submit) -> Iterator[tuple[J, Marks]]:
    waiting: deque[tuple[J, Future[Marks]]] = deque()
    held = 0
    for job in jobs:
        waiting.append((job, submit(job.submission)))
        held += job.size
        while waiting and (len(waiting) >= _AHEAD or held > _AHEAD_BYTES or waiting[0][1].done()):
            oldest, future = waiting.popleft()
            held -= oldest.size
            yield oldest, _collect(marker, oldest.submission, future)
    for oldest, future in waiting:
        yield oldest, _collect(marker, oldest.submission, future)


def _collect(marker: Marker, submission: Submission, future: Future[Marks]) -> Marks:
    # Ctrl-C may land on another thread, and is then noticed only when this one wakes.
    while not (future.done() or wait([future], _WAKE_SECONDS).done):
        pass
    try:
        return future.result()
    except BrokenExecutor:  # something killed a process of the pool, and the class must not pay
        return marker.mark(submission)


def _threads(marker: Marker, jobs: int, stack: ExitStack) -> Submit:
    """Unconfined, the time goes into starting Pythons, and threads can wait for that."""
    pool = ThreadPoolExecutor(jobs)
    stack.callback(pool.shutdown, cancel_futures=True)
    return lambda submission: pool.submit(marker.mark, submission)


def _processes(marker: Marker, jobs: int, stack: ExitStack) -> Submit:
    """Judging takes as long as the student's code does, so it is spread over the cores too."""
    # Otherwise each full collection walks, and in a fork copies, every library that is loaded.
    gc.freeze()
    stack.callback(gc.unfreeze)
    lifeline, held = os.pipe()
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(jobs, context, _join_pool, (marker, lifeline, held))
    stack.callback(pool.shutdown)
    stack.callback(os.close, lifeline)
    stack.callback(os.close, held)
    for check in [pool.submit(_check) for _job in range(jobs)]:
        check.result()

    def submit(submission: Submission) -> Future[Marks]:
        try:
            return pool.submit(_mark, submission)
        except BrokenExecutor as error:
            failed: Future[Marks] = Future()
            failed.set_exception(error)
            return failed

    return submit


def _join_pool(marker: Marker, lifeline: int, held: int) -> None:
    global _inherited
    _inherited = marker
    os.close(held)

    def leave(*_signal: object) -> NoReturn:
        try:
            marker.close()
        finally:
            os._exit(0)

    def follow_grader() -> None:
        os.read(lifeline, 1)  # returns once the grader has finished, been interrupted or died
        leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=follow_grader).start()


def _check() -> None:
    _inherited.check()


def _mark(submission: Submission) -> Marks:
    return _inherited.mark(submission)
