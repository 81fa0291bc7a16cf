"""A class's submissions, marked on every core and handed back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any

from grader.grading.hand_in import Graded
from grader.grading.marker import Marker
from grader.machine import cores
from grader.processes import processes
from grader.records.submission import Marks, Submission

# How far marking runs ahead of a slow submission. Only this much is ever held in memory.
_MAX_PENDING = 256
_MAX_PENDING_BYTES = 32 * 2**20
_WAKE_SECONDS = 0.2

Submit = Callable[[Submission], Future[Marks]]


@contextmanager
def marking(
    marker: Marker,
    jobs: Iterable[Graded],
    at_once: int | None,
    before_forking: Callable[[], None],
    *,
    lazily: bool,
) -> Iterator[Iterator[tuple[Graded, Marks]]]:
    """Gives each unmarked job with its marks, in order. Leaving the block ends all workers.

    `at_once` is how many are marked at the same time; by default, one a core. If the back end does
    not work here, `InputError` is raised on entry or, with `lazily`, when a job first needs it.
    """
    with ExitStack() as stack:
        started = cache(partial(_start, marker, at_once or cores(), before_forking, stack))
        if not lazily:
            started()
        yield _in_order(marker, jobs, lambda submission: started()(submission))


def _start(
    marker: Marker, at_once: int, before_forking: Callable[[], None], stack: ExitStack
) -> Submit:
    """Return a function that has a submission marked: here, in other threads, or in forks."""
    if at_once == 1 or (marker.backend.is_thread_safe and marker.changes_directory):
        stack.callback(marker.close)
        marker.check()
        return lambda submission: _finished(marker.mark(submission))
    if marker.backend.is_thread_safe:  # unconfined, most of the time is spent waiting for Python
        threads = ThreadPoolExecutor(at_once)
        stack.callback(threads.shutdown, cancel_futures=True)
        stack.callback(marker.close)
        marker.check()
        return lambda submission: threads.submit(marker.mark, submission)

    def check_or_mark(submission: Submission | None) -> Any:
        return marker.mark(submission) if submission else marker.check()

    before_forking()
    # Judging takes as much CPU as the student's code, so threads would not do.
    submit = stack.enter_context(processes(check_or_mark, at_once, marker.close))
    stack.callback(marker.close)
    for check in [submit(None) for _fork in range(at_once)]:
        check.result()
    return submit


def _in_order(
    marker: Marker, jobs: Iterable[Graded], submit: Submit
) -> Iterator[tuple[Graded, Marks]]:
    """Submit a bounded number of jobs ahead, and yield their marks in the original order."""
    waiting: deque[tuple[Graded, Future[Marks]]] = deque()
    size = 0
    # A group's work is marked once for each language in which its members get feedback.
    of_groups: dict[tuple[str, str, str], Future[Marks]] = {}
    for job in jobs:
        key = (job.hand_in.group, job.submission.id, job.submission.language)
        try:
            future = _finished(job.remembered) if job.remembered else of_groups.get(key)
            future = future or submit(job.submission)
        except BrokenExecutor:  # a fork was killed, so mark here and lose no grade
            future = _finished(marker.mark(job.submission))
        if job.hand_in.group:
            of_groups[key] = future
        waiting.append((job, future))
        size += job.size
        while waiting and (
            len(waiting) >= _MAX_PENDING or size > _MAX_PENDING_BYTES or waiting[0][1].done()
        ):
            oldest, future = waiting.popleft()
            size -= oldest.size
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
    except BrokenExecutor:
        return marker.mark(submission)
