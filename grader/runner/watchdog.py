"""A time limit for code that runs in this process, on any system.

A thread keeps the time and interrupts the main thread as Ctrl-C would. The clock stands still
while a debugger is open or a library is being imported.
"""

import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any, NoReturn

from grader.records.calls import TopicLimits
from grader.runner.exceptions import TimeUp

_TICK_SECONDS = 0.1
_GRACE_SECONDS = 2  # how long an interrupted call has to end, before the process is ended


class Watchdog:
    """Stops a call of student code that has run for too long."""

    def __init__(self, folder: Path, limits: TopicLimits) -> None:
        self.folder = folder  # code in this folder is the student's
        self._limits = self._usual_limits = limits
        # Where Python writes its stack if the process has to be ended. With None, it never is.
        self.crash_pipe: int | None = None
        self.stopped: TracebackType | None = None  # where the latest call was stopped
        self._started: tuple[float, float] | None = None
        self._expired = False  # the running call has used up its time
        self._signalled = False  # the next SIGINT is the watchdog's, and not a person's Ctrl-C
        self._share = 1.0
        self._tracer: Any = None  # a debugger's trace function, which a trap replaces
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._keep_time, daemon=True)

    def owns(self, frame: FrameType) -> bool:
        """Whether a frame runs the student's code."""
        return Path(frame.f_code.co_filename).parent == self.folder

    @contextmanager
    def timing(self, limits: TopicLimits | None = None) -> Iterator[None]:
        """Limit one call, by these limits or the usual ones. `stopped` says if time ran out."""
        self.stopped, self._expired, self._share = None, False, 1
        self._limits = limits or self._usual_limits
        # An editor's debugger pauses every thread, so a pause cannot be told from a hang.
        if "pydevd" in sys.modules or threading.current_thread() is not threading.main_thread():
            yield
            return
        self._start_ticking()
        handler, self._tracer = signal.signal(signal.SIGINT, self._interrupt), sys.gettrace()
        self._started = _now()
        self._schedule_forced_exit()
        try:
            yield
        finally:
            with self._lock:
                self._started = None
                if self.crash_pipe is not None:
                    faulthandler.cancel_dump_traceback_later()
            if self._expired:
                sys.settrace(self._tracer)
            signal.signal(signal.SIGINT, handler)

    def restart(self, share: float) -> None:
        """Start the clock again, with this share of the limits."""
        with self._lock:
            if self._started is not None:
                was_expired, self._expired = self._expired, False
                self.stopped, self._share, self._started = None, share, _now()
                self._schedule_forced_exit()
                if was_expired:
                    sys.settrace(self._tracer)

    def _start_ticking(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def _tick(self, frame: FrameType | None) -> bool:
        """Return whether the call that is running `frame` has to be interrupted now."""
        if self._started is None:
            return False
        if any(map(_stops_the_clock, _stack(frame))):
            self._started = _now()
            self._schedule_forced_exit()
        cpu, wall = (now - then for now, then in zip(_now(), self._started, strict=True))
        cpu, wall = cpu / self._share, wall / self._share
        # Several threads use up CPU time faster than the clock runs.
        is_late = min(cpu, wall) > self._limits.cpu_seconds or wall > self._limits.wall_seconds
        if is_late:
            self._expired = self._signalled = True
        return is_late

    def _keep_time(self) -> None:
        main = threading.main_thread().ident or 0
        while True:
            time.sleep(_TICK_SECONDS)
            with suppress(MemoryError), self._lock:
                if self._tick(sys._current_frames().get(main)):
                    # On POSIX, only a signal to the thread itself ends its `time.sleep`.
                    if kill := getattr(signal, "pthread_kill", None):
                        kill(main, signal.SIGINT)
                    else:
                        signal.raise_signal(signal.SIGINT)

    def _schedule_forced_exit(self) -> None:
        """Arrange for the process to end if the call cannot be interrupted.

        A loop inside C, as in `sum(itertools.count())`, never lets a Python signal handler run.
        """
        if self.crash_pipe is not None:
            seconds = self._limits.wall_seconds + _GRACE_SECONDS
            faulthandler.dump_traceback_later(seconds, file=self.crash_pipe, exit=True)

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        if not self._expired and not self._signalled:
            raise KeyboardInterrupt
        self._signalled = False
        if not self._expired:  # the clock was restarted while the signal was on its way
            return
        if own := next(filter(self.owns, _stack(frame)), None):
            self.stopped = self.stopped or traceback_at(own)
            self._trap(frame)
            raise TimeUp

    def _trap(self, innermost: FrameType | None) -> None:
        """Make each later line of student code raise too, so that `except` cannot keep it going."""
        # A trap that an earlier call left behind may be collected during a later one.
        if self._expired and self._started is not None:
            sys.settrace(lambda *_event: None)
            for frame in filter(self.owns, _stack(innermost)):
                frame.f_trace = frame.f_trace or _Trap(self._trap)


class _Trap:
    """A trace function that raises `TimeUp`.

    Python discards a trace function that raises, so this one installs a new one as it is deleted.
    """

    def __init__(self, reinstall: Callable[[FrameType], None]) -> None:
        self.reinstall = reinstall

    @staticmethod  # the traceback of a method would keep `self` alive
    def __call__(*_event: Any) -> NoReturn:
        raise TimeUp

    def __del__(self) -> None:
        self.reinstall(sys._getframe())


@contextmanager
def no_hard_exit() -> Iterator[None]:
    """Turn `os._exit` into `sys.exit`. It would end pytest silently, perhaps with status 0."""
    real, pid = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() != pid:  # a forked child has to leave this way
            real(status)
        raise SystemExit(status)

    os._exit = leave
    try:
        yield
    finally:
        os._exit = real


def traceback_at(frame: FrameType) -> TracebackType:
    """Return a traceback of this one frame, for a debugger to open later."""
    return TracebackType(None, frame, frame.f_lasti, frame.f_lineno or frame.f_code.co_firstlineno)


def _now() -> tuple[float, float]:
    return time.process_time(), time.monotonic()


def _stack(frame: FrameType | None) -> list[FrameType]:
    return [outer for outer, _line in traceback.walk_stack(frame)] if frame else []


def _stops_the_clock(frame: FrameType) -> bool:
    # The first import of scikit-learn can take half a minute on a laptop with a virus scanner.
    importing = frame.f_code.co_name == "_load_unlocked"
    return importing or frame.f_globals.get("__name__") in ("bdb", "pdb")
