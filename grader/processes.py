"""Spreading work over the cores, in other processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from grader.machine import cores

T = TypeVar("T")
R = TypeVar("R")

_work: Callable[[Any], Any]  # in one of the other processes


@contextmanager
def processes(
    work: Callable[[T], R], count: int, close: Callable[[], None] | None = None, fork: bool = True
) -> Iterator[Callable[[T], Future[R]]]:
    """Gives a function that hands an argument of `work` to one of `count` processes.

    Forks inherit all that is loaded, so only arguments and results are pickled. Without `fork`,
    `work` is pickled too. However this block or this process ends, each calls `close` and ends.
    """
    with ExitStack() as stack:
        # Otherwise each garbage collection scans every loaded library, which a fork then copies.
        gc.freeze()
        stack.callback(gc.unfreeze)
        # Only this process keeps the write end open, so the others can tell when it has gone.
        ends = multiprocessing.Pipe(duplex=False)
        context = multiprocessing.get_context("fork" if fork else "spawn")
        pool = ProcessPoolExecutor(count, context, _start, (work, close, *ends))
        stack.callback(pool.shutdown)
        for end in ends:
            stack.callback(end.close)
        yield lambda argument: pool.submit(_run, argument)


def may_fork() -> bool:
    """Whether a fork could use any library: only on Linux, and while there is no other thread."""
    return sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1


def in_parallel(tasks: Sequence[Callable[[], R]], batch: int = 1) -> Iterator[R]:
    """Yield what each task returns, in order. A fork takes `batch` tasks at a time."""
    starts = range(0, len(tasks), batch)
    count = min(cores(), len(starts))
    if count < 2 or sys.platform != "linux":  # elsewhere forking is unsafe, or not offered
        yield from (task() for task in tasks)
        return

    def run_batch(start: int) -> list[R]:
        return [task() for task in tasks[start : start + batch]]

    with processes(run_batch, count) as submit:
        waiting = [submit(start) for start in starts]
        while waiting:
            yield from waiting.pop(0).result()


def _start(
    work: Callable[[Any], Any], close: Callable[[], None] | None, read_end: Any, write_end: Any
) -> None:
    global _work
    _work = work
    write_end.close()
    if sys.platform == "linux":
        # A batch process is not interrupted each time that it sends another one a message.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

    def leave(*_signal: object) -> NoReturn:
        try:
            if close:
                close()
        finally:
            os._exit(0)

    def leave_with_parent() -> None:
        wait([read_end])  # returns once the parent has finished, been interrupted or died
        leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=leave_with_parent).start()


def _run(argument: object) -> Any:
    return _work(argument)
