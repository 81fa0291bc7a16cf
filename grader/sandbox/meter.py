"""Measuring what a worker uses, from outside it, where student code cannot interfere."""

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
_ALL_STEPS_FACTOR = 3


class Meter:
    """Measures one worker against the limits.

    Its wall time is its CPU time plus the time it sleeps, so waiting for a core costs nothing.
    """

    def __init__(self, process: Process) -> None:
        self._process = process
        self._usage: Any = None
        self._next_sample = time.monotonic() + TICK_SECONDS
        self._cpu: float | None = None
        self._share = 1.0
        self._limits = self._call = self._step = (0.0, 0.0)  # CPU and wall seconds

    def start_call(self, cpu_seconds: float, wall_seconds: float) -> None:
        """Start the clock for a call with these limits."""
        self._limits, self._share = (cpu_seconds, wall_seconds), 1
        self._call = self._step = (0.0, 0.0)
        self._cpu = None  # most calls end before the first sample

    def start_step(self, share: float) -> None:
        """Start the clock for one step of loading, which has this share of the limits."""
        self._step, self._share = (0.0, 0.0), share

    @property
    def seconds(self) -> float:
        """The wall time of the latest call."""
        return self._call[1]

    @property
    def is_slow_overall(self) -> bool:
        """Whether the steps of this call have together taken too long."""
        return self._exceeds(self._call, _ALL_STEPS_FACTOR)

    def exceeded_limit(self) -> str | None:
        """Return the kind of failure if a limit is exceeded. It samples at most once a tick."""
        if time.monotonic() < self._next_sample:
            return None
        import psutil

        try:
            self._usage = self._usage or psutil.Process(self._process.pid)
            return self._sample()
        except psutil.NoSuchProcess:  # the worker has ended, and its pipe will soon close
            self._spend(0.0, TICK_SECONDS)
            return "killed" if self._exceeds(self._step, self._share) else None
        finally:
            self._next_sample = time.monotonic() + TICK_SECONDS

    def _sample(self) -> str | None:
        usage = self._usage
        with usage.oneshot():
            cpu, threads = sum(usage.cpu_times()[:2]), usage.num_threads()
        if threads > MOST_THREADS:
            return "threads"
        if self._written() > SCRATCH_BYTES or scratch.is_over(self._process.scratch, SCRATCH_BYTES):
            return "disk"
        if self._cpu is not None:
            used = cpu - self._cpu
            # Sleep counts as one tick, however long it really was: the machine may be suspended.
            self._spend(used, used if self._is_runnable(used) else max(used, TICK_SECONDS))
        self._cpu = cpu
        return "timeout" if self._exceeds(self._step, self._share) or self.is_slow_overall else None

    def _spend(self, cpu: float, wall: float) -> None:
        self._call = (self._call[0] + cpu, self._call[1] + wall)
        self._step = (self._step[0] + cpu, self._step[1] + wall)

    def _exceeds(self, spent: tuple[float, float], times: float) -> bool:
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
        """Return the bytes written, counting open deleted files, which no folder lists."""
        import psutil

        written = held = 0
        with suppress(AttributeError, psutil.AccessDenied):  # not every system keeps count
            written = int(self._usage.io_counters().write_bytes)
        with suppress(OSError):  # the count above misses a folder that is kept in memory
            for file in Path(f"/proc/{self._process.pid}/fd").iterdir():
                found = file.stat()
                held += 0 if found.st_nlink else found.st_size
        return max(written, held)
