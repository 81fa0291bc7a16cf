"""A student's code on their own machine, within limits like those of grading."""

import io
import sys
import traceback
import warnings
from collections.abc import Collection, Iterator
from contextlib import ExitStack, chdir, contextmanager, nullcontext
from dataclasses import replace
from importlib import import_module
from types import FrameType, TracebackType
from typing import Any

from grader.i18n import _
from grader.records.calls import Call, Code, Place, Reply
from grader.records.results import Outcome
from grader.runner.failure import Failure, to_fault
from grader.runner.journal import Journal, Step
from grader.runner.memory import memory_limit
from grader.runner.program import source_of
from grader.runner.runner import Runner
from grader.runner.watchdog import Watchdog, no_hard_exit, traceback_at
from grader.student.checking.printing import Printed, Prints
from grader.student.workspace.workspace import Workspace

# Extra memory for libraries. In grading they are loaded before the limit is set, and so are free.
_LIBRARY_MB = 256


class _TimedJournal(Journal):
    """Gives each step of loading its own time, as a worker does."""

    def __init__(self, watchdog: Watchdog) -> None:
        super().__init__()
        self._watchdog = watchdog
        self._step: Step | None = None

    def enter(self, step: Step | None) -> None:
        if self._step and self._watchdog.stopped:
            self.abandon(self._step, Failure("timeout"))
        self._step = step
        self._watchdog.restart(step.time_share if step else 1)


class LocalStudent:
    """A `Student` that remembers, for each call, what it printed and where it failed."""

    def __init__(
        self,
        code: Code,
        exercises: Collection[str],
        workspace: Workspace,
        watchdog: Watchdog,
        prints: Prints,
    ) -> None:
        self.journal = _TimedJournal(watchdog)
        self.runner = Runner(code, exercises, workspace.folder, self.journal)
        self.code, self.workspace, self.watchdog, self.prints = code, workspace, watchdog, prints
        self._is_answering = False
        self.printed: dict[Call, str] = {}
        self._failed_at: dict[Call, TracebackType | None] = {}

    def answer(self, call: Call) -> Reply:
        """Run the call within the time and memory limits, and return its value or a fault."""
        if self._is_answering:  # a callback has used a handle, within the limits of the outer call
            return self.runner.answer(call)
        limits = call.limits or self.workspace.limits
        printed, self._is_answering = Printed(self.prints), True
        try:
            with (
                printed.capturing(),
                _no_prompts(self.code) if self.prints == "keep" else nullcontext(),
                chdir(self.workspace.folder),
                warnings.catch_warnings(),
            ):
                warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
                megabytes = limits.memory_mb + _LIBRARY_MB
                with no_hard_exit(), self.watchdog.timing(call.limits), memory_limit(megabytes):
                    reply = self.runner.answer(call)
        except MemoryError:  # too little memory was left even to find the line
            reply = Reply(fault=to_fault(Failure("memory"), call, self.code))
        finally:
            self._is_answering = False
        self.printed[call] = printed.text
        stopped = self.watchdog.stopped
        if reply.fault and reply.fault.outcome is Outcome.TIMED_OUT and stopped:
            # Use the watchdog's line: the exception may have been replaced as it propagated.
            place = Place(source_of(stopped.tb_frame.f_code.co_filename), stopped.tb_lineno)
            reply = Reply(fault=replace(reply.fault, place=place))
            self._failed_at[call] = stopped
        elif reply.fault:
            self._failed_at[call] = self._own_frames(self.runner.error)
        return reply

    def close(self) -> None:
        """Unload the code."""
        self.runner.close()

    def forget_calls(self) -> None:
        """Drop what is remembered of the calls so far."""
        self.printed.clear()
        self._failed_at.clear()

    def frames_of(self, call: Call) -> TracebackType | None:
        """Return, for a debugger, the student's frames where this call failed or else returned."""
        if call in self._failed_at:
            return self._failed_at[call]
        if call.link and call.link.has_state:  # its objects have changed, or are gone
            return None
        returned: list[TracebackType] = []

        def trace(frame: FrameType, event: str, _value: object) -> Any:
            if not self.watchdog.owns(frame):
                return None
            if event == "return":
                returned[:] = [traceback_at(frame)]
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
        stack = list(traceback.walk_tb(error.__traceback__)) if error else []
        for frame, line in reversed(stack):
            if self.watchdog.owns(frame):
                frames = TracebackType(frames, frame, -1, line or frame.f_code.co_firstlineno)
        return frames


@contextmanager
def _no_prompts(code: Code) -> Iterator[None]:
    """Skip breakpoints and empty standard input: outside pytest, nobody would see a prompt."""

    def skip(*_args: object, **_options: object) -> None:
        print(_("(A breakpoint was skipped. It stops under `pytest`.)"))

    replaced = [(sys, "stdin", io.StringIO()), (sys, "breakpointhook", skip)]
    if any("pdb" in text for text in code.texts):  # it is slow to import, above all in a browser
        replaced.append((import_module("pdb"), "set_trace", skip))
    with ExitStack() as restoring:
        for module, name, stand_in in replaced:
            restoring.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, stand_in)
        yield
