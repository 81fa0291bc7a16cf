"""A student whose code runs in another process. Nothing that the process sends is trusted."""

import json
import marshal
import signal
from contextlib import suppress
from typing import Any, Self

from grader.course.settings import Limits
from grader.records.calls import Call, Code, Fault, Reply
from grader.records.plain import decode
from grader.records.results import Outcome
from grader.runner.failure import SENTENCES, Failure, printable, to_fault
from grader.sandbox import libraries, wire
from grader.sandbox.backend import Backend, CannotStart, Process
from grader.sandbox.meter import TICK_SECONDS, Meter

_START_SECONDS = 120
_MOST_TRIES = 6  # how many workers one call may use up
_MOST_FAILED_STEPS = 1000  # how many failed steps are remembered
# After a notebook's statements have ended this many workers, its slow statements are skipped.
_MOST_CELL_RESTARTS = 2
# How often to retry when something else kills a worker, such as a system short of memory.
_RETRIES_AFTER_KILL = 2
_KILLED = Failure("killed", quote="SIGKILL")
# The judge keeps every reply in memory. So a submission's results of more than _LARGE_BYTES may
# together take only _ALL_RESULTS_FACTOR times the limit for one result.
_LARGE_BYTES = 2**16
_ALL_RESULTS_FACTOR = 16


class _WorkerLost(Exception):
    """The worker cannot be used again. The argument is the kind of failure."""


class Worker:
    """Answers calls with one student's code, in a separate process.

    The process starts at the first call, and is replaced after a fault that ends it.
    """

    def __init__(self, backend: Backend, code: Code, limits: Limits) -> None:
        self._backend, self._code, self._limits = backend, code, limits
        self._libraries = libraries.wanted(code)
        self._process: Process | None = None
        self._failed: dict[str, Failure] = {}
        self._cell_restarts = 0
        self._printed = bytearray()
        self._largest_result = int(limits.result_mb * 2**20)
        self._result_bytes_left = _ALL_RESULTS_FACTOR * self._largest_result
        self._start_error = ""
        self._kill_retries_left = _RETRIES_AFTER_KILL

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        with suppress(CannotStart):
            self._stop()

    @property
    def output(self) -> str:
        """What the student's code has printed, up to the course's limit."""
        return printable(self._printed.decode(errors="ignore"))

    def answer(self, call: Call) -> Reply:
        """Run the call in the worker, and return its value or a fault."""
        result: Reply | Failure = Failure("no_file")
        if self._code.cells or call.topic in self._code.modules:
            try:
                result = self._ask_with_retries(call)
            except CannotStart as error:
                self._start_error = str(error)
                return Reply(fault=Fault(Outcome.GRADER_ERROR, f"No worker could run: {error}."))
        return (
            result if isinstance(result, Reply) else Reply(fault=to_fault(result, call, self._code))
        )

    def _ask_with_retries(self, call: Call) -> Reply | Failure:
        """Retry in new workers until the call is answered, or is shown to cause the failure."""
        for _attempt in range(_MOST_TRIES):
            process = self._process or self._start()
            self._functions_called.add((call.topic, call.function))
            try:
                return self._ask(process, call)
            except _WorkerLost as lost:
                cause = lost.args[0]
            try:
                failure = _failure_after_loss(cause, self._stop())
            except CannotStart:  # the worker's parent process was killed, and the worker with it
                if not self._kill_retries_left:
                    raise
                failure = _KILLED
            if failure == _KILLED and self._kill_retries_left:
                self._kill_retries_left -= 1
            elif self._step:
                failure = self._record_failed_step(failure)
            # An earlier function may have left a thread or an alarm, or used up the memory. So the
            # call is tried again in a new worker, unless it was the only function or timed out.
            elif len(self._functions_called) == 1 or failure.kind == "timeout":
                break
        return failure

    def _start(self) -> Process:
        if self._start_error:
            raise CannotStart(self._start_error)
        process = self._process = self._backend.start(self._libraries)
        self._meter = Meter(process)
        self._buffer = bytearray()
        self._serial = 0
        self._functions_called: set[tuple[str, str]] = set()
        failed = {step: tuple(failure) for step, failure in self._failed.items()}
        skip_slow = self._cell_restarts >= _MOST_CELL_RESTARTS
        output_left = self._limits.output_kb * 1024 - len(self._printed)
        setup = (dict(self._code.modules), self._code.cells, failed, skip_slow, output_left)
        process.send(wire.frame(wire.REQUEST, 0, marshal.dumps(setup)))
        self._meter.start_call(_START_SECONDS, _START_SECONDS)
        with suppress(_WorkerLost):
            if self._next_message(process)[0] == wire.READY:
                return process
        raise CannotStart(f"it ended with status {self._stop()} before it was ready")

    def _stop(self) -> int:
        process, self._process = self._process, None
        return process.stop() if process else 0

    def _ask(self, process: Process, call: Call) -> Reply | Failure:
        request = (call.topic, call.function, call.arguments, call.restricted)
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
                    failure = _parse_failure(json.loads(payload))
                    if (
                        failure.kind == "memory"
                        and not failure.loading
                        and len(self._functions_called) > 1
                    ):
                        raise _WorkerLost("memory")
                    return failure
                self._handle_progress(kind, payload)
        except (RecursionError, TypeError, ValueError):
            raise _WorkerLost("garbled") from None

    def _value(self, payload: bytes) -> Reply | Failure:
        # Estimate the decoded size: a list's entries become objects, but an array's stay as bytes.
        size = len(payload)
        if size > _LARGE_BYTES // 64:
            size += 32 * payload.count(b",") + 128 * (payload.count(b"[") + payload.count(b"{"))
        if size > _LARGE_BYTES:
            if size > min(self._largest_result, self._result_bytes_left):
                return Failure("too_large")
            self._result_bytes_left -= size
        return Reply(decode(payload))

    def _handle_progress(self, kind: bytes, payload: bytes) -> None:
        if kind == wire.STEP:
            self._step = payload.decode()
            self._meter.start_step()
        elif kind == wire.PRINTED:
            self._printed += payload[: self._limits.output_kb * 1024 - len(self._printed)]
        elif kind == wire.STEP_FAILED:
            step, *fields = json.loads(payload)
            if len(self._failed) < _MOST_FAILED_STEPS:
                self._failed[str(step)] = _parse_failure(fields)
        else:
            raise _WorkerLost("garbled")

    def _next_message(self, process: Process) -> tuple[bytes, bytes]:
        buffer, start = self._buffer, wire.HEADER.size
        while True:
            if len(buffer) >= start:
                kind, serial, length = wire.HEADER.unpack_from(buffer)
                # A thread that outlives its call may print between two calls.
                if serial != self._serial and kind != wire.PRINTED:
                    raise _WorkerLost("garbled")
                if length > (self._largest_result if kind == wire.VALUE else wire.LONGEST_MESSAGE):
                    raise _WorkerLost("too_large" if kind == wire.VALUE else "garbled")
                if len(buffer) >= start + length:
                    payload = bytes(buffer[start : start + length])
                    del buffer[: start + length]
                    return kind, payload
            data = process.receive(TICK_SECONDS)
            if data == b"":
                raise _WorkerLost("killed")
            if exceeded := self._meter.exceeded_limit():
                raise _WorkerLost(exceeded)
            buffer += data or b""

    def _record_failed_step(self, failure: Failure) -> Failure:
        """Record the step of loading that ended this worker, so that the next worker skips it."""
        source, _colon, position = self._step.partition(":")
        line = position.partition(":")[0][:9]
        failure = failure._replace(
            source=source, line=int(line) if line.isdecimal() else 0, loading=True
        )
        self._failed[self._step] = failure
        if position:
            self._cell_restarts += _MOST_CELL_RESTARTS if self._meter.is_slow_overall else 1
        return failure


def _parse_failure(fields: Any) -> Failure:
    failure = Failure(*fields)
    if list(map(type, failure)) != list(map(type, Failure(""))) or failure.kind not in SENTENCES:
        raise ValueError("not a failure")
    return failure


def _failure_after_loss(kind: str, status: int) -> Failure:
    if kind != "killed":
        return Failure(kind)
    if status >= 0:
        return Failure("exit", quote=f"exit status {status}")
    names = {number.value: number.name for number in signal.Signals}
    return Failure("killed", quote=names.get(-status, ""))
