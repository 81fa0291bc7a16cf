"""The worker's side: take one student's code, then answer calls until the grader hangs up."""

import io
import json
import marshal
import os
import sys
import threading
from pathlib import Path
from typing import Any, BinaryIO

from grader.diagnosis.examining.examination import enable_examination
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


class _Server:
    """Answers the grader's requests with one student's code."""

    def __init__(self, requests: BinaryIO, connection: _Connection, setup: tuple[Any, ...]) -> None:
        modules, cells, given, files, exercises, failed, skips_experiments, room = setup
        for name, data in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data)
        journal = _ReportingJournal(connection)
        journal.abandoned = {Step(*step): Failure(*failure) for step, failure in failed}
        journal.skips_experiments = skips_experiments
        self._runner = Runner(Code(modules, cells, given), exercises, journal=journal)
        parallel.use_threads(self._runner.code)
        self._requests, self._connection = requests, connection
        self._folder = Path.cwd()
        if files:
            sys.path.append(str(self._folder))  # for a given package
        self._raw = _Printed(connection, room)
        self._printed = _text_stream(self._raw)
        self._waiting = threading.RLock()  # the student's threads may share a callback

    def answer_requests(self) -> Any:
        """Answer calls until a callback's result comes, and return that."""
        while True:
            kind, self._connection.serial, content = _read_message(self._requests)
            if kind == wire.CALLBACK_RESULT:
                return content
            sys.stdout = sys.stderr = self._printed
            os.chdir(self._folder)  # where the given files are, wherever an earlier call went
            result = self._runner.attempt(Call(*content), self._call_back)
            try:
                self._printed.flush()
            except ValueError:  # the student detached it, to choose an encoding
                self._printed = _text_stream(self._raw)
            if isinstance(result, Failure):
                self._connection.send(wire.FAILURE, json.dumps(result).encode())
            else:
                self._connection.send(wire.VALUE, result)

    def _call_back(self, request: bytes) -> bytes:
        with self._waiting:
            self._connection.send(wire.CALLBACK, request)
            result: bytes = self.answer_requests()
            return result


def _read_message(stream: BinaryIO) -> tuple[bytes, int, Any]:
    header = stream.read(wire.HEADER.size)
    if len(header) < wire.HEADER.size:  # the grader has hung up
        os._exit(1)
    kind, serial, length = wire.HEADER.unpack(header)
    return kind, serial, marshal.loads(stream.read(length))


def serve(requests: BinaryIO, replies: int) -> None:
    """Read the student's code from the first request, then answer each further one."""
    enable_examination()
    connection = _Connection(replies)
    server = _Server(requests, connection, _read_message(requests)[2])
    connection.send(wire.READY, b"")
    server.answer_requests()


def _text_stream(raw: _Printed) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding="utf-8", errors="replace")
