"""A student's code on their own machine: with a time limit, and with what it prints kept short."""

import io
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import FrameType, TracebackType
from typing import Any, Literal, TextIO

from grader.host.host import Host
from grader.i18n import _
from grader.records.calls import Call, Code, Reply
from grader.student.watchdog import Watchdog, no_hard_exit, standing_at

MOST_PRINTED = 2000  # characters of one call
# What becomes of prints: kept, kept and also passed on, or left to go where they would.
Prints = Literal["keep", "copy", "leave"]


class LocalStudent:
    """A `Student` that remembers, for each call, what it printed and where it failed."""

    def __init__(self, code: Code, watchdog: Watchdog, prints: Prints) -> None:
        os.environ["MPLBACKEND"] = "agg"  # so that `plt.show()` waits for nobody
        self.host = Host(code, watchdog.folder)
        self.watchdog = watchdog
        self.prints = prints
        self.printed: dict[Call, str] = {}
        self._failed_at: dict[Call, TracebackType | None] = {}

    def answer(self, call: Call) -> Reply:
        kept = _Kept(sys.stdout if self.prints == "copy" else None)
        with ExitStack() as stack:
            if self.prints != "leave":
                stack.enter_context(redirect_stdout(kept))
                stack.enter_context(redirect_stderr(kept))
            if self.prints == "keep":
                stack.enter_context(_no_debugger())
            stack.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
            stack.enter_context(no_hard_exit())
            stack.enter_context(self.watchdog.timing())
            reply = self.host.answer(call)
        self.printed[call] = kept.text
        if reply.fault:
            self._failed_at[call] = self.watchdog.stopped or self._own_frames(self.host.error)
        return reply

    def frames_of(self, call: Call) -> TracebackType | None:
        """For a debugger: the student's frames where this call failed, or else returned."""
        if call in self._failed_at:
            return self._failed_at[call]
        returned: list[TracebackType] = []

        def trace(frame: FrameType, event: str, _value: object) -> Any:
            if not self.watchdog.owns(frame):
                return None
            if event == "return":
                returned[:] = [standing_at(frame)]
            return trace

        earlier = sys.gettrace()
        sys.settrace(trace)
        try:
            self.answer(call)
        finally:
            sys.settrace(earlier)
        return returned[0] if returned else None

    def _own_frames(self, error: BaseException | None) -> TracebackType | None:
        frames = None
        for frame, line in reversed(
            list(traceback.walk_tb(error.__traceback__ if error else None))
        ):
            if self.watchdog.owns(frame):
                frames = TracebackType(frames, frame, -1, line or frame.f_code.co_firstlineno)
        return frames


@contextmanager
def _no_debugger() -> Iterator[None]:
    """Outside pytest, nobody would see the debugger's prompt."""
    import pdb

    def skip(*_args: object, **_options: object) -> None:
        print(_("(A breakpoint was skipped. It stops under `pytest`.)"))

    real, pdb.set_trace = pdb.set_trace, skip  # which `breakpoint()` calls, too
    try:
        yield
    finally:
        pdb.set_trace = real


class _Kept(io.TextIOBase):
    """The start of what is written to it. An endless loop can print without end."""

    encoding = "utf-8"

    def __init__(self, copy_to: TextIO | None) -> None:
        self.text = ""
        self._copy_to = copy_to

    @property
    def buffer(self) -> io.BytesIO:
        return io.BytesIO()

    def fileno(self) -> int:
        return 2  # for a library that hands its output to another process

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            part = text[: MOST_PRINTED + 1 - len(self.text)]
            self.text += part
            if self._copy_to:
                self._copy_to.write(part)
        return len(text)
