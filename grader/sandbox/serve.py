"""The worker's side: receive one student's code, then answer calls until the pipe closes."""

import io
import json
import marshal
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any, BinaryIO

from grader.records.calls import Call, Code
from grader.runner.failure import Failure
from grader.runner.program import Journal
from grader.runner.runner import Runner
from grader.sandbox import parallel, wire


class _Channel:
    """The pipe on which the worker sends messages to the grader."""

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
    """A journal that also sends each entry to the grader."""

    channel: _Channel

    def enter(self, step: str) -> None:
        self.channel.send(wire.STEP, step.encode(errors="replace"))

    def fail(self, step: str, failure: Failure) -> None:
        super().fail(step, failure)
        self.channel.send(wire.STEP_FAILED, json.dumps([step, *failure]).encode())


class _Printed(io.RawIOBase):
    """Sends what is printed to the grader, up to a limit, and drops the rest."""

    def __init__(self, channel: _Channel, bytes_left: int) -> None:
        self._channel = channel
        self._bytes_left = bytes_left

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Do nothing, so that the next function can still print."""

    def write(self, data: Any) -> int:
        if self._bytes_left > 0:
            kept = bytes(data[: min(self._bytes_left, wire.LONGEST_MESSAGE)])
            self._bytes_left -= len(kept)
            self._channel.send(wire.PRINTED, kept)
            return len(kept)
        return len(data)


def _read_requests(stream: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Yield each request's serial number and content, until the grader closes the pipe."""
    while len(header := stream.read(wire.HEADER.size)) == wire.HEADER.size:
        _kind, serial, length = wire.HEADER.unpack(header)
        yield serial, marshal.loads(stream.read(length))


def serve(stream: BinaryIO, replies: int) -> None:
    """Read a student's code and then calls from `stream`, and answer on the pipe `replies`."""
    channel = _Channel(replies)
    requests = _read_requests(stream)
    setup = next(requests, None)
    if setup is None:
        return
    modules, cells, failed, skip_slow, bytes_left = setup[1]
    journal = _SharedJournal({step: Failure(*fields) for step, fields in failed.items()}, skip_slow)
    journal.channel = channel
    runner = Runner(Code(modules, cells), journal=journal)
    parallel.use_threads(runner.code)
    raw = _Printed(channel, bytes_left)
    printed = _text_stream(raw)
    channel.send(wire.READY, b"")
    for serial, call in requests:
        channel.serial = serial
        sys.stdout = sys.stderr = printed
        result = runner.attempt(Call(*call))
        try:
            printed.flush()
        except ValueError:  # the student detached it, to choose an encoding
            printed = _text_stream(raw)
        if isinstance(result, Failure):
            channel.send(wire.FAILURE, json.dumps(result).encode())
        else:
            channel.send(wire.VALUE, result)


def _text_stream(raw: _Printed) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding="utf-8", errors="replace")
