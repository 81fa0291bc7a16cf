"""Limits on a check's own function while it runs on arguments that a student's code chose."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from grader.runner.exceptions import TimeUp
from grader.runner.memory import memory_limit


@contextmanager
def limited(cpu_seconds: float, memory_mb: int) -> Iterator[None]:
    """Raise `TimeUp` after that much computing in this process, and `MemoryError` past that size.

    Confined grading always runs on a main thread. Elsewhere there is no limit.
    """
    if threading.current_thread() is not threading.main_thread() or not hasattr(signal, "SIGPROF"):
        yield
        return
    earlier = signal.signal(signal.SIGPROF, _time_up)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        with memory_limit(memory_mb):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)


def _time_up(*_signal: object) -> None:
    raise TimeUp
