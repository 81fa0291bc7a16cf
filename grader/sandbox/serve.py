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
from grader.runner.program import Journal
from grader.runner.runner import Runner
from grader.sandbox import parallel, wire


class _Line:
    def __init__(self, descriptor: int) -> None:
        self.serial = 0
        self._descriptor = descriptor
        self._lock = threading.RLock()  # the student's threads print too

    def send(self, kind: bytes, payload: bytes) -> None:
        data = wire.frame(kind, self.serial, payload)
        with self._lock:
            while data:
                data = data[os.write(self._descriptor, data) :]


class _SharedJournal(Journal):
    line: _Line

    def enter(self, step: str) -> None:
        self.line.send(wire.STEP, step.encode(errors="replace"))

    def fail(self, step: str, failure: Failure) -> None:
        super().fail(step, failure)
        self.line.send(wire.STEP_FAILED, json.dumps([step, *failure]).encode())


class _Printed(io.RawIOBase):
    """Passes on the first of what is printed, and drops the rest."""

    def __init__(self, line: _Line, room: int) -> None:
        self._line = line
        self._room = room

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open for the next function."""

    def write(self, data: Any) -> int:
        if self._room > 0:
            kept = bytes(data[: min(self._room, wire.LONGEST_NOTE)])
            self._room -= len(kept)
            self._line.send(wire.PRINTED, kept)
            return len(kept)
        return len(data)


def _read_request(stream: BinaryIO) -> tuple[int, Any] | None:
    header = stream.read(wire.HEADER.size)
    if len(header) < wire.HEADER.size:
        return None
    _kind, serial, length = wire.HEADER.unpack(header)
    return serial, marshal.loads(stream.read(length))


def serve(requests: BinaryIO, replies: int) -> None:
    line = _Line(replies)
    if (request := _read_request(requests)) is None:
        return
    modules, cells, failed, hurry, room = request[1]
    journal = _SharedJournal({step: Failure(*fields) for step, fields in failed.items()}, hurry)
    journal.line = line
    runner = Runner(Code(modules, cells), journal=journal)
    parallel.use_threads(runner.code)
    raw = _Printed(line, room)
    printed = _text_stream(raw)
    line.send(wire.READY, b"")
    while request := _read_request(requests):
        line.serial, call = request
        sys.stdout = sys.stderr = printed
        result = runner.attempt(Call(*call))
        try:
            printed.flush()
        except ValueError:  # the student detached it, to choose an encoding
            printed = _text_stream(raw)
        if isinstance(result, Failure):
            line.send(wire.FAILURE, json.dumps(result).encode())
        else:
            line.send(wire.VALUE, result)


def _text_stream(raw: _Printed) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding="utf-8", errors="replace")
