"""A class's submissions, marked on every core and handed back in order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import NoReturn, cast

from grader.course.course import Course
from grader.grading.marker import Marker
from grader.machine import cores
from grader.records.submission import Marks, Submission
from grader.releases.release import Release

# How far marking runs ahead of a slow submission. Only this much is ever held in memory.
_AHEAD, _AHEAD_CHARACTERS = 256, 32 * 2**20
_WAKE_SECONDS = 0.2

Submit = Callable[[Submission], Future[Marks]]
_inherited: Marker  # in a process of the pool


def grade_class(
    course: Course,
    topics: Sequence[str],
    release: Release | None,
    submissions: Iterable[Submission],
    *,
    jobs: int | None = None,
    confined: bool = True,
) -> Iterator[Marks]:
    """Raises `InputError` at once where it cannot confine. Closing the iterator ends all workers.

    With one job, each submission is read only when its marks are asked for.
    """
    marker = Marker(course, topics, release, confined=confined)
    results = _results(marker, submissions, jobs or cores(), confined)
    next(results)
    return cast(Iterator[Marks], results)


def _results(
    marker: Marker, submissions: Iterable[Submission], jobs: int, confined: bool
) -> Iterator[Marks | None]:
    """Yields None once everything has started."""
    with ExitStack() as stack:
        if jobs == 1:
            stack.callback(marker.close)
            marker.check()
            yield None
            yield from map(marker.mark, submissions)
            return
        submit = (_processes if confined else _threads)(marker, jobs, stack)
        stack.callback(marker.close)
        yield None

        waiting: deque[tuple[Submission, Future[Marks]]] = deque()
        held = 0
        for submission in submissions:
            waiting.append((submission, submit(submission)))
            held += _size(submission)
            while waiting and (
                len(waiting) >= _AHEAD or held > _AHEAD_CHARACTERS or waiting[0][1].done()
            ):
                held -= _size(waiting[0][0])
                yield _collect(marker, *waiting.popleft())
        while waiting:
            yield _collect(marker, *waiting.popleft())


def _collect(marker: Marker, submission: Submission, future: Future[Marks]) -> Marks:
    # Ctrl-C may land on another thread, and is then noticed only when this one wakes.
    while not (future.done() or wait([future], _WAKE_SECONDS).done):
        pass
    try:
        return future.result()
    except BrokenExecutor:  # something killed a process of the pool, and the class must not pay
        return marker.mark(submission)


def _size(submission: Submission) -> int:
    code = submission.code
    return sum(map(len, (submission.answers, *code.modules.values(), *code.cells)))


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
