"""Spreading work over the cores, in forks that inherit all that this process has loaded."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn, TypeVar

from grader.machine import cores

T = TypeVar("T")
R = TypeVar("R")

_work: Callable[[Any], Any]  # in a fork


@contextmanager
def forks(
    work: Callable[[T], R], count: int, close: Callable[[], None] = lambda: None
) -> Iterator[Callable[[T], Future[R]]]:
    """Gives a function that hands an argument of `work` to one of `count` forks.

    Only arguments and results are pickled. However this block or this process ends, each fork
    calls `close` and ends too.
    """
    with ExitStack() as stack:
        # Otherwise each garbage collection scans every loaded library, which a fork then copies.
        gc.freeze()
        stack.callback(gc.unfreeze)
        # Only this process keeps the write end open, so the forks can tell when it has gone.
        ends = os.pipe()
        context = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(count, context, _start, (work, close, *ends))
        stack.callback(pool.shutdown)
        for end in ends:
            stack.callback(os.close, end)
        yield lambda argument: pool.submit(_run, argument)


def in_parallel(tasks: Sequence[Callable[[], R]], batch: int = 1) -> Iterator[R]:
    """Yield what each task returns, in order. A fork takes `batch` tasks at a time."""
    starts = range(0, len(tasks), batch)
    count = min(cores(), len(starts))
    if count < 2 or sys.platform != "linux":  # elsewhere forking is unsafe, or not offered
        yield from (task() for task in tasks)
        return

    def run_batch(start: int) -> list[R]:
        return [task() for task in tasks[start : start + batch]]

    with forks(run_batch, count) as submit:
        waiting = [submit(start) for start in starts]
        while waiting:
            yield from waiting.pop(0).result()


def _start(
    work: Callable[[Any], Any], close: Callable[[], None], read_end: int, write_end: int
) -> None:
    global _work
    _work = work
    os.close(write_end)

    def leave(*_signal: object) -> NoReturn:
        try:
            close()
        finally:
            os._exit(0)

    def leave_with_parent() -> None:
        os.read(read_end, 1)  # returns once the parent has finished, been interrupted or died
        leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=leave_with_parent).start()


def _run(argument: object) -> Any:
    return _work(argument)
