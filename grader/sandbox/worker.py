"""A student whose code runs in another process, which is believed about nothing."""

import json
import marshal
import signal
from contextlib import suppress
from types import TracebackType
from typing import Any, Self

from grader.course.settings import Limits
from grader.records.calls import Call, Code, Fault, Reply
from grader.records.plain import decode
from grader.records.results import Outcome
from grader.runner.failure import SENTENCES, Failure, printable, word
from grader.sandbox import libraries, wire
from grader.sandbox.backend import Backend, CannotStart, Process
from grader.sandbox.meter import TICK_SECONDS, Meter

_START_SECONDS = 120
_MOST_TRIES = 6  # workers that one call may use up
_MOST_STEPS = 1000  # failed steps that are remembered
_PATIENCE = 2  # workers lost to a notebook's statements, before it is hurried
_EXCUSES = 2  # workers that something else killed, such as a system short of memory
_KILLED = Failure("killed", quote="SIGKILL")
# The judge keeps every reply, so a submission's large ones share this many times the limit.
_LARGE_BYTES, _ALL_RESULTS = 2**16, 16


class _Lost(Exception):
    """The worker cannot be used again. The argument is a kind of failure."""


class Worker:
    """Starts a process at the first call, and a new one after a fault that ends it."""

    def __init__(self, backend: Backend, code: Code, limits: Limits) -> None:
        self._backend, self._code, self._limits = backend, code, limits
        self._libraries = libraries.wanted(code)
        self._process: Process | None = None
        self._failed: dict[str, Failure] = {}
        self._lost_to_cells = 0
        self._printed = bytearray()
        self._largest = int(limits.result_mb * 2**20)
        self._room = _ALL_RESULTS * self._largest
        self._trouble = ""
        self._excuses = _EXCUSES

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with suppress(CannotStart):
            self._stop()

    @property
    def output(self) -> str:
        return printable(self._printed.decode(errors="ignore"))

    def answer(self, call: Call) -> Reply:
        result: Reply | Failure = Failure("no_file")
        if self._code.cells or call.topic in self._code.modules:
            try:
                result = self._persist(call)
            except CannotStart as error:
                self._trouble = str(error)
                return Reply(fault=Fault(Outcome.GRADER_ERROR, f"No worker could run: {error}."))
        return result if isinstance(result, Reply) else Reply(fault=word(result, call, self._code))

    def _persist(self, call: Call) -> Reply | Failure:
        """Go on until the call is answered, or is itself shown to be at fault."""
        for _attempt in range(_MOST_TRIES):
            process = self._process or self._start()
            self._served.add((call.topic, call.function))
            try:
                request = (call.topic, call.function, call.arguments, call.restricted)
                return self._ask(process, request)
            except _Lost as lost:
                cause = lost.args[0]
            try:
                failure = _after_death(cause, self._stop())
            except CannotStart:  # what started the worker was killed, and it went too
                if not self._excuses:
                    raise
                failure = _KILLED
            if failure == _KILLED and self._excuses:
                self._excuses -= 1
            elif self._step:
                failure = self._blame_step(failure)
            # Another function may have left behind a thread, an alarm or a full memory.
            elif len(self._served) == 1 or failure.kind == "timeout":
                break
        return failure

    def _start(self) -> Process:
        if self._trouble:
            raise CannotStart(self._trouble)
        process = self._process = self._backend.start(self._libraries)
        self._meter = Meter(process)
        self._buffer = bytearray()
        self._serial = 0
        self._served: set[tuple[str, str]] = set()
        failed = {step: tuple(failure) for step, failure in self._failed.items()}
        hurry = self._lost_to_cells >= _PATIENCE
        room = self._limits.output_kb * 1024 - len(self._printed)
        setup = (dict(self._code.modules), self._code.cells, failed, hurry, room)
        process.send(wire.frame(wire.REQUEST, 0, marshal.dumps(setup)))
        self._meter.start_call(_START_SECONDS, _START_SECONDS)
        with suppress(_Lost):
            if self._next_message(process)[0] == wire.READY:
                return process
        raise CannotStart(f"it ended with status {self._stop()} before it was ready")

    def _stop(self) -> int:
        process, self._process = self._process, None
        return process.stop() if process else 0

    def _ask(self, process: Process, request: tuple[Any, ...]) -> Reply | Failure:
        self._serial += 1
        self._step = ""
        self._meter.start_call(self._limits.cpu_seconds, self._limits.wall_seconds)
        process.send(wire.frame(wire.REQUEST, self._serial, marshal.dumps(request)))
        try:
            while True:
                kind, payload = self._next_message(process)
                if kind == wire.VALUE:
                    return self._value(payload)
                if kind == wire.FAILURE:
                    failure = _failure(json.loads(payload))
                    if failure.kind == "memory" and not failure.loading and len(self._served) > 1:
                        raise _Lost("memory")
                    return failure
                self._note(kind, payload)
        except (RecursionError, TypeError, ValueError):
            raise _Lost("garbled") from None

    def _value(self, payload: bytes) -> Reply | Failure:
        # About the memory that it will take: a list's entries are objects, an array's are bytes.
        size = len(payload)
        if size > _LARGE_BYTES // 64:
            size += 32 * payload.count(b",") + 128 * (payload.count(b"[") + payload.count(b"{"))
        if size > _LARGE_BYTES:
            if size > min(self._largest, self._room):
                return Failure("too_large")
            self._room -= size
        return Reply(decode(payload))

    def _note(self, kind: bytes, payload: bytes) -> None:
        if kind == wire.STEP:
            self._step = payload.decode()
            self._meter.start_step()
        elif kind == wire.PRINTED:
            self._printed += payload[: self._limits.output_kb * 1024 - len(self._printed)]
        elif kind == wire.STEP_FAILED:
            step, *fields = json.loads(payload)
            if len(self._failed) < _MOST_STEPS:
                self._failed[str(step)] = _failure(fields)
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
                if length > (self._largest if kind == wire.VALUE else wire.LONGEST_NOTE):
                    raise _Lost("too_large" if kind == wire.VALUE else "garbled")
                if len(buffer) >= start + length:
                    payload = bytes(buffer[start : start + length])
                    del buffer[: start + length]
                    return kind, payload
            data = process.receive(TICK_SECONDS)
            if data == b"":
                raise _Lost("killed")
            if excess := self._meter.excess():
                raise _Lost(excess)
            buffer += data or b""

    def _blame_step(self, failure: Failure) -> Failure:
        """The next worker is told to leave out the step that this one was lost to."""
        source, _colon, position = self._step.partition(":")
        line = position.partition(":")[0][:9]
        failure = failure._replace(
            source=source, line=int(line) if line.isdecimal() else 0, loading=True
        )
        self._failed[self._step] = failure
        if position:
            self._lost_to_cells += _PATIENCE if self._meter.is_slow_overall else 1
        return failure


def _failure(fields: Any) -> Failure:
    failure = Failure(*fields)
    if list(map(type, failure)) != list(map(type, Failure(""))) or failure.kind not in SENTENCES:
        raise ValueError("not a failure")
    return failure


def _after_death(kind: str, status: int) -> Failure:
    if kind != "killed":
        return Failure(kind)
    if status >= 0:
        return Failure("exit", quote=f"exit status {status}")
    names = {number.value: number.name for number in signal.Signals}
    return Failure("killed", quote=names.get(-status, ""))
