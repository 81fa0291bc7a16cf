"""Watching what a worker uses, from outside, where its code cannot switch the watch off."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.sandbox import scratch
from grader.sandbox.backend import Process

TICK_SECONDS = 0.05
MOST_THREADS = 128
SCRATCH_BYTES = 256 * 2**20
FILE_BYTES = 64 * 2**20
# One call may have to load the code first. Each step of that has the limits to itself, and all
# of them together have this many times the limits.
_ALL_STEPS = 3


class Meter:
    """Time is the worker's CPU time, plus the time it sleeps. Waiting for a core costs nothing."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._usage: Any = None
        self._due = time.monotonic() + TICK_SECONDS
        self._cpu: float | None = None
        self._limits = self._call = self._step = (0.0, 0.0)  # CPU and wall seconds

    def start_call(self, cpu_seconds: float, wall_seconds: float) -> None:
        self._limits = (cpu_seconds, wall_seconds)
        self._call = self._step = (0.0, 0.0)
        self._cpu = None  # most calls end before the first look

    def start_step(self) -> None:
        self._step = (0.0, 0.0)

    @property
    def is_slow_overall(self) -> bool:
        return self._exceeds(self._call, _ALL_STEPS)

    def excess(self) -> str | None:
        """The kind of failure, if a limit has been passed. Cheap to ask between ticks."""
        if time.monotonic() < self._due:
            return None
        import psutil

        try:
            self._usage = self._usage or psutil.Process(self._process.pid)
            return self._look()
        except psutil.NoSuchProcess:  # its pipe is about to say so
            self._spend(0.0, TICK_SECONDS)
            return "killed" if self._exceeds(self._step, 1) else None
        finally:
            self._due = time.monotonic() + TICK_SECONDS

    def _look(self) -> str | None:
        usage = self._usage
        with usage.oneshot():
            cpu, threads = sum(usage.cpu_times()[:2]), usage.num_threads()
        if threads > MOST_THREADS:
            return "threads"
        if self._written() > SCRATCH_BYTES or scratch.is_over(self._process.scratch, SCRATCH_BYTES):
            return "disk"
        if self._cpu is not None:
            used = cpu - self._cpu
            # A tick counts at its face value, so a suspended machine costs the student nothing.
            self._spend(used, used if self._is_runnable(used) else max(used, TICK_SECONDS))
        self._cpu = cpu
        return "timeout" if self._exceeds(self._step, 1) or self.is_slow_overall else None

    def _spend(self, cpu: float, wall: float) -> None:
        self._call = (self._call[0] + cpu, self._call[1] + wall)
        self._step = (self._step[0] + cpu, self._step[1] + wall)

    def _exceeds(self, spent: tuple[float, float], times: int) -> bool:
        return spent[0] > times * self._limits[0] or spent[1] > times * self._limits[1]

    def _is_runnable(self, used: float) -> bool:
        import psutil

        if sys.platform != "linux":  # elsewhere, a sleeping process is reported as running
            return used > 0
        for thread in self._usage.threads():
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(thread.id).status() in ("running", "disk-sleep"):
                    return True
        return False

    def _written(self) -> int:
        """Counts files that were deleted and are still open, which no folder lists."""
        import psutil

        written = held = 0
        with suppress(AttributeError, psutil.AccessDenied):  # not every system keeps count
            written = int(self._usage.io_counters().write_bytes)
        with suppress(OSError):  # and a folder that lives in memory is never written out
            for file in Path(f"/proc/{self._process.pid}/fd").iterdir():
                found = file.stat()
                held += 0 if found.st_nlink else found.st_size
        return max(written, held)
