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
_MAX_PENDING = 256
_MAX_PENDING_BYTES = 32 * 2**20
_WAKE_SECONDS = 0.2

Submit = Callable[[Submission], Future[Marks]]
_process_marker: Marker  # in a process of the pool


class Job(Protocol):
    """A submission, with whatever the caller wants back beside its marks."""

    @property
    def submission(self) -> Submission:
        """The work to mark."""

    @property
    def group(self) -> str:
        """Empty, or a name that it shares with other jobs of the same work."""

    @property
    def known(self) -> Marks | None:
        """Its marks, if it needs no marking."""

    @property
    def size(self) -> int:
        """About how many bytes of memory it holds while it waits."""


J = TypeVar("J", bound=Job)
T = TypeVar("T")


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
        if at_once == 1 or (marker.backend.is_thread_safe and marker.changes_directory):
            stack.callback(marker.close)
            marker.check()
            mark = _once_a_group(marker.mark)
            yield ((job, job.known or mark(job)) for job in jobs)
        else:
            start = _threads if marker.backend.is_thread_safe else _processes
            submit = start(marker, at_once, stack)
            stack.callback(marker.close)
            yield _in_order(marker, jobs, submit)


def _once_a_group(mark: Callable[[Submission], T]) -> Callable[[Job], T]:
    """Mark a group's work once for each language in which its members get feedback."""
    marked: dict[tuple[str, str, str], T] = {}

    def mark_job(job: Job) -> T:
        if not job.group:
            return mark(job.submission)
        key = (job.group, job.submission.id, job.submission.language)
        if key not in marked:
            marked[key] = mark(job.submission)
        return marked[key]

    return mark_job


def _in_order(marker: Marker, jobs: Iterable[J], submit: Submit) -> Iterator[tuple[J, Marks]]:
    """Submit a bounded number of jobs ahead, and yield their marks in the original order."""
    waiting: deque[tuple[J, Future[Marks]]] = deque()
    held = 0
    start = _once_a_group(submit)
    for job in jobs:
        waiting.append((job, _finished(job.known) if job.known else start(job)))
        held += job.size
        while waiting and (
            len(waiting) >= _MAX_PENDING or held > _MAX_PENDING_BYTES or waiting[0][1].done()
        ):
            oldest, future = waiting.popleft()
            held -= oldest.size
            yield oldest, _collect(marker, oldest.submission, future)
    for oldest, future in waiting:
        yield oldest, _collect(marker, oldest.submission, future)


def _finished(marks: Marks) -> Future[Marks]:
    future: Future[Marks] = Future()
    future.set_result(marks)
    return future


def _collect(marker: Marker, submission: Submission, future: Future[Marks]) -> Marks:
    # Ctrl-C may land on another thread, and is then noticed only when this one wakes.
    while not (future.done() or wait([future], _WAKE_SECONDS).done):
        pass
    try:
        return future.result()
    except BrokenExecutor:  # a pool process was killed, so mark here and lose no grade
        return marker.mark(submission)


def _threads(marker: Marker, jobs: int, stack: ExitStack) -> Submit:
    """Mark in threads. Unconfined, most time goes into waiting for Python to start."""
    pool = ThreadPoolExecutor(jobs)
    stack.callback(pool.shutdown, cancel_futures=True)
    return lambda submission: pool.submit(marker.mark, submission)


def _processes(marker: Marker, jobs: int, stack: ExitStack) -> Submit:
    """Mark in forked processes, because judging takes as much CPU as the student's code."""
    # Without this, each garbage collection scans every loaded library, which a fork then copies.
    gc.freeze()
    stack.callback(gc.unfreeze)
    # Only the grader keeps the write end open, so the processes can tell when it has gone.
    read_end, write_end = os.pipe()
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(jobs, context, _start_process, (marker, read_end, write_end))
    stack.callback(pool.shutdown)
    stack.callback(os.close, read_end)
    stack.callback(os.close, write_end)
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


def _start_process(marker: Marker, read_end: int, write_end: int) -> None:
    global _process_marker
    _process_marker = marker
    os.close(write_end)

    def leave(*_signal: object) -> NoReturn:
        try:
            marker.close()
        finally:
            os._exit(0)

    def exit_with_grader() -> None:
        os.read(read_end, 1)  # returns once the grader has finished, been interrupted or died
        leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=exit_with_grader).start()


def _check() -> None:
    _process_marker.check()


def _mark(submission: Submission) -> Marks:
    return _process_marker.mark(submission)
