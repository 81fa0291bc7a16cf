"""The worker's side: take one student's code, then answer calls until the grader hangs up."""

import io
import json
import marshal
import os
import sys
import threading
from typing import Any, BinaryIO

from grader.records.calls import Call, Code
from grader.runner.failure import Failure
from grader.runner.journal import Journal, Step
from grader.runner.runner import Runner
from grader.sandbox import parallel, wire


class _Connection:
    """Sends messages to the grader, each with the number of the call that is being answered."""

    def __init__(self, descriptor: int) -> None:
        self.serial = 0
        self._descriptor = descriptor
        self._lock = threading.RLock()  # the student's threads print too

    def send(self, kind: bytes, payload: bytes) -> None:
        data = wire.frame(kind, self.serial, payload)
        with self._lock:
            while data:
                data = data[os.write(self._descriptor, data) :]


class _ReportingJournal(Journal):
    """Keeps the grader's copy of the journal up to date."""

    def __init__(self, connection: _Connection) -> None:
        super().__init__()
        self._connection = connection

    def enter(self, step: Step | None) -> None:
        self._connection.send(wire.STEP, json.dumps(step).encode() if step else b"")

    def fail(self, step: Step, failure: Failure, *, run_again: bool) -> None:
        super().fail(step, failure, run_again=run_again)
        self._connection.send(wire.STEP_FAILED, json.dumps([step, failure, run_again]).encode())


class _Printed(io.RawIOBase):
    """Passes on the first of what is printed, and drops the rest."""

    def __init__(self, connection: _Connection, room: int) -> None:
        self._connection = connection
        self._room = room

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open for the next function."""

    def write(self, data: Any) -> int:
        if self._room > 0:
            kept = bytes(data[: min(self._room, wire.LONGEST_MESSAGE)])
            self._room -= len(kept)
            self._connection.send(wire.PRINTED, kept)
            return len(kept)
        return len(data)


def _read_request(stream: BinaryIO) -> tuple[int, Any] | None:
    header = stream.read(wire.HEADER.size)
    if len(header) < wire.HEADER.size:
        return None
    _kind, serial, length = wire.HEADER.unpack(header)
    return serial, marshal.loads(stream.read(length))


def serve(requests: BinaryIO, replies: int) -> None:
    """Read the student's code from the first request, then answer each further one."""
    connection = _Connection(replies)
    if (request := _read_request(requests)) is None:
        return
    modules, cells, exercises, failed, skips_experiments, room = request[1]
    journal = _ReportingJournal(connection)
    journal.failed = {Step(*step): Failure(*failure) for step, failure in failed}
    journal.skips_experiments = skips_experiments
    runner = Runner(Code(modules, cells), exercises, journal=journal)
    parallel.use_threads(runner.code)
    raw = _Printed(connection, room)
    printed = _text_stream(raw)
    connection.send(wire.READY, b"")
    while request := _read_request(requests):
        connection.serial, call = request
        sys.stdout = sys.stderr = printed
        result = runner.attempt(Call(*call))
        try:
            printed.flush()
        except ValueError:  # the student detached it, to choose an encoding
            printed = _text_stream(raw)
        if isinstance(result, Failure):
            connection.send(wire.FAILURE, json.dumps(result).encode())
        else:
            connection.send(wire.VALUE, result)


def _text_stream(raw: _Printed) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding="utf-8", errors="replace")
