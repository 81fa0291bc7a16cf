"""A student whose code runs in another process. Nothing that the process says is trusted."""

import json
import marshal
import signal
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import TracebackType
from typing import Any, Self, TypeVar

from grader.course.settings import Limits
from grader.records.calls import Call, Code, Fault, Link, Reply
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.exceptions import TimeUp
from grader.runner.failure import SENTENCES, Failure, printable, to_fault
from grader.runner.journal import Journal, Step
from grader.sandbox import libraries, wire
from grader.sandbox.backend import Backend, CannotStart, Process
from grader.sandbox.callbacks import limited
from grader.sandbox.meter import TICK_SECONDS, Meter

_START_SECONDS = 120
_MOST_TRIES = 6  # workers that one call may use up
_OUTSIDE_KILL_RETRIES = 2  # for a worker that something else killed, such as a lack of memory
_KILLED = Failure("killed", quote="SIGKILL")
# The judge keeps every reply, so a submission's large ones share this many times the limit.
_LARGE_BYTES, _ALL_RESULTS = 2**16, 16

Fields = TypeVar("Fields", Step, Failure)


class _Lost(BaseException):
    """The worker cannot be used again. The argument is a kind of failure.

    It may pass through a check's callback, whose `except Exception` must not stop it.
    """


class Worker:
    """A `Student` that starts a process at the first call, and a new one after a fatal fault."""

    def __init__(
        self, backend: Backend, code: Code, exercises: Sequence[Exercise], limits: Limits
    ) -> None:
        self._backend, self._code, self._limits = backend, code, limits
        self._libraries = libraries.wanted(code)
        self._files = {name: data for one in exercises for name, data in one.given.files.items()}
        self._is_asking = False
        self._callback_limits: ExitStack | None = None  # from a call's first callback to its end
        self._process: Process | None = None
        self._exercises = tuple(exercise.name for exercise in exercises)
        self.journal = Journal()
        self.ran_out_of_time = False  # a call was refused, because the submission's time was spent
        self._seconds_left = limits.budget_seconds
        self._printed = bytearray()
        self._largest = int(limits.result_mb * 2**20)
        self._room = _ALL_RESULTS * self._largest
        self._start_error = ""
        self._retries_left = _OUTSIDE_KILL_RETRIES

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with suppress(CannotStart):
            self._stop()

    @property
    def output(self) -> str:
        """The start of what the code printed."""
        return printable(self._printed.decode(errors="ignore"))

    def answer(self, call: Call) -> Reply:
        """The value of a call, or its fault in words."""
        result: Reply | Failure = Failure("no_file")
        if self._is_asking:  # a callback has used a handle, within the limits of the outer call
            assert self._process
            result = self._exchange(self._process, call)
        elif self._seconds_left <= 0:
            result, self.ran_out_of_time = Failure("budget"), True
        elif self._code.cells or call.topic in self._code.modules:
            try:
                result = self._ask_with_restarts(call)
            except CannotStart as error:
                self._start_error = str(error)
                return Reply(fault=Fault(Outcome.GRADER_ERROR, f"No worker could run: {error}."))
        return (
            result if isinstance(result, Reply) else Reply(fault=to_fault(result, call, self._code))
        )

    def _ask_with_restarts(self, call: Call) -> Reply | Failure:
        """Go on until the call is answered, or is itself shown to be at fault."""
        self._switch_to_pandas_for(call)
        failure = _KILLED
        for attempt in range(_MOST_TRIES):
            # The check's objects went with the last worker, so the whole check has to run again.
            has_state = call.link and call.link.has_state
            if attempt and has_state and (call.target is not None or not self._step):
                return Reply(fault=replace(to_fault(failure, call, self._code), try_again=True))
            process = self._process or self._start()
            self._served.add((call.topic, call.function))
            try:
                return self._ask(process, call)
            except _Lost as lost:
                cause = lost.args[0]
            finally:
                self._seconds_left -= self._meter.seconds
            failure = self._stop_after(cause)
            if failure == _KILLED and self._retries_left:
                self._retries_left -= 1
            elif self._step:
                failure = self.journal.abandon(self._step, failure)
                self.journal.skips_experiments |= self._meter.is_slow_overall
            # Another function may have left behind a thread, an alarm or a full memory.
            elif len(self._served) == 1 or failure.kind == "timeout":
                break
        return failure

    def _switch_to_pandas_for(self, call: Call) -> None:
        """Before a call that passes a table, change to a worker that has pandas imported.

        That is much quicker than importing it, but would lose any objects that the check holds.
        """
        has_table = "pandas" not in self._libraries and b'{"pandas":' in call.arguments
        if has_table and call.target is None and not (call.link and call.link.has_state):
            self._stop()
            self._libraries = tuple(sorted(("pandas", *self._libraries)))

    def _stop_after(self, cause: str) -> Failure:
        """End a worker that cannot be used again, and return what went wrong with it."""
        try:
            return _after_death(cause, self._stop())
        except CannotStart:  # what started the worker was killed, and it went too
            if not self._retries_left:
                raise
            return _KILLED

    def _start(self) -> Process:
        if self._start_error:
            raise CannotStart(self._start_error)
        process = self._process = self._backend.start(
            self._libraries, self._limits.memory_mb * 2**20
        )
        self._meter = Meter(process)
        self._buffer = bytearray()
        self._serial = 0
        self._served: set[tuple[str, str]] = set()
        failed = [(tuple(step), tuple(failure)) for step, failure in self.journal.abandoned.items()]
        room = self._limits.output_kb * 1024 - len(self._printed)
        setup = (
            dict(self._code.modules),
            self._code.cells,
            dict(self._code.given),
            self._files,
            self._exercises,
            failed,
            self.journal.skips_experiments,
            room,
        )
        process.send(wire.frame(wire.REQUEST, 0, marshal.dumps(setup)))
        self._meter.start_call(_START_SECONDS, _START_SECONDS)
        with suppress(_Lost):
            if self._next_message(process)[0] == wire.READY:
                return process
        raise CannotStart(f"it ended with status {self._stop()} before it was ready")

    def _stop(self) -> int:
        process, self._process = self._process, None
        return process.stop() if process else 0

    def _ask(self, process: Process, call: Call) -> Reply | Failure:
        self._serial += 1
        self._step: Step | None = None
        self._call_limits = call.limits or self._limits
        self._meter.start_call(self._call_limits.cpu_seconds, self._call_limits.wall_seconds)
        self._is_asking = True
        try:
            try:
                return self._exchange(process, call)
            finally:
                if self._callback_limits:
                    limits, self._callback_limits = self._callback_limits, None
                    limits.close()
        except TimeUp:
            raise _Lost("timeout") from None
        except (MemoryError, RecursionError, TypeError, ValueError):
            raise _Lost("garbled") from None
        finally:
            self._is_asking = False

    def _exchange(self, process: Process, call: Call) -> Reply | Failure:
        """Send a call, and handle messages until its reply comes."""
        process.send(wire.frame(wire.REQUEST, self._serial, marshal.dumps(call.request)))
        while True:
            kind, payload = self._next_message(process)
            if kind == wire.VALUE:
                if not self._take_room(payload):
                    return Failure("too_large")
                return call.reply(payload)
            if kind == wire.FAILURE:
                failure = _failure(json.loads(payload))
                if failure.kind == "memory" and not failure.loading and len(self._served) > 1:
                    raise _Lost("memory")
                return failure
            if kind == wire.CALLBACK and call.link:
                result = self._call_back(call.link, payload)
                process.send(wire.frame(wire.CALLBACK_RESULT, self._serial, marshal.dumps(result)))
            else:
                self._note(kind, payload)

    def _call_back(self, link: Link, request: bytes) -> bytes:
        if _decoded_size(request) > self._largest:
            raise _Lost("too_large")
        if not self._callback_limits:
            self._callback_limits = ExitStack()
            limits = limited(self._call_limits.cpu_seconds, self._limits.memory_mb)
            self._callback_limits.enter_context(limits)
        return link.call_back(request)

    def _take_room(self, payload: bytes) -> bool:
        """Whether a value is small enough to keep. If so, it counts towards the total."""
        size = _decoded_size(payload)
        if size > _LARGE_BYTES:
            if size > min(self._largest, self._room):
                return False
            self._room -= size
        return True

    def _note(self, kind: bytes, payload: bytes) -> None:
        if kind == wire.STEP:
            self._step = _checked(Step(""), json.loads(payload)) if payload else None
            self._meter.start_step(self._step.time_share if self._step else 1)
        elif kind == wire.PRINTED:
            self._printed += payload[: self._limits.output_kb * 1024 - len(self._printed)]
        elif kind == wire.STEP_FAILED:
            step, failure, run_again = json.loads(payload)
            self.journal.fail(
                _checked(Step(""), step), _failure(failure), run_again=bool(run_again)
            )
        else:
            raise _Lost("garbled")

    def _next_message(self, process: Process) -> tuple[bytes, bytes]:
        buffer, start = self._buffer, wire.HEADER.size
        while True:
            if len(buffer) >= start:
                kind, serial, length = wire.HEADER.unpack_from(buffer)
                # A thread that outlives its call may print between two calls.
                if serial != self._serial and kind != wire.PRINTED:
                    raise _Lost("garbled")
                is_value = kind in (wire.VALUE, wire.CALLBACK)
                if length > (self._largest if is_value else wire.LONGEST_MESSAGE):
                    raise _Lost("too_large" if is_value else "garbled")
                if len(buffer) >= start + length:
                    payload = bytes(buffer[start : start + length])
                    del buffer[: start + length]
                    return kind, payload
            data = process.receive(TICK_SECONDS)
            if data == b"":
                raise _Lost("killed")
            if excess := self._meter.exceeded_limit():
                raise _Lost(excess)
            buffer += data or b""


def _decoded_size(payload: bytes) -> int:
    """About the memory that a value will take: a list's entries are objects, an array's bytes."""
    size = len(payload)
    if size > _LARGE_BYTES // 64:
        size += 32 * payload.count(b",") + 128 * (payload.count(b"[") + payload.count(b"{"))
    return size


def _checked(example: Fields, fields: Any) -> Fields:
    """A record like `example`, from fields that a worker sent."""
    if list(map(type, fields)) != list(map(type, example)):
        raise ValueError("the fields have other types")
    return type(example)(*fields)


def _failure(fields: Any) -> Failure:
    failure = _checked(Failure(""), fields)
    if failure.kind not in SENTENCES:
        raise ValueError("not a kind of failure")
    return failure


def _after_death(kind: str, status: int) -> Failure:
    if kind != "killed":
        return Failure(kind)
    if status >= 0:
        return Failure("exit", quote=f"exit status {status}")
    names = {number.value: number.name for number in signal.Signals}
    return Failure("killed", quote=names.get(-status, ""))
