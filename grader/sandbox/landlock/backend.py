"""Confined workers, as the grader sees them: asked for from a warm process, and reached by pipe."""

import json
import os
import select
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.sandbox import interpreter, scratch
from grader.sandbox.backend import CannotStart
from grader.sandbox.landlock.readable import readable
from grader.sandbox.meter import FILE_BYTES

_MOST_WARM = 4
_PATIENCE_SECONDS = 600


class LandlockBackend:
    """Keeps a warm process for each set of libraries in use: a light one forks much faster."""

    is_thread_safe = False

    def __init__(self, course: Path, memory_bytes: int) -> None:
        self._settings = readable(course)._asdict() | {
            "temporary": tempfile.gettempdir(),
            "cache": interpreter.cache_folder(),
            "memory_bytes": memory_bytes,
            "file_bytes": FILE_BYTES,
        }
        self._warm: dict[tuple[str, ...], _Warm] = {}  # the least lately used comes first
        self._closed = False

    def check(self) -> None:
        self.start(()).stop()

    def start(self, libraries: tuple[str, ...]) -> "_Worker":
        if warm := self._warm.pop(libraries, None):
            self._warm[libraries] = warm
            try:
                return warm.fork()
            except CannotStart:  # something killed it; another may do
                self._warm.pop(libraries).close()
        if self._closed:
            raise CannotStart("grading has been stopped")
        if len(self._warm) >= _MOST_WARM:
            self._warm.pop(next(iter(self._warm))).close()
        try:
            warm = self._warm[libraries] = _Warm()
        except OSError as error:
            raise CannotStart(str(error)) from error
        warm.prepare(self._settings | {"libraries": libraries})
        return warm.fork()

    def close(self) -> None:
        self._closed = True
        for warm in list(self._warm.values()):
            warm.close()


class _Warm:
    def __init__(self) -> None:
        self.scratch = ""
        self._line, theirs = socket.socketpair()
        self._line.settimeout(_PATIENCE_SECONDS)
        with theirs:
            self._process = subprocess.Popen(
                interpreter.command("grader.sandbox.landlock.warm"),
                env=interpreter.environment(),
                cwd="/",
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # What kills the grader's process group must leave this one to tidy up.
                start_new_session=True,
            )

    def prepare(self, settings: dict[str, Any]) -> None:
        assert self._process.stderr
        with self._process.stderr as errors:
            with suppress(OSError):
                self._line.sendall(json.dumps(settings).encode() + b"\n")
            said = errors.read().decode(errors="replace").strip()  # it closes this when ready
        with suppress(OSError):
            self.scratch = os.fsdecode(self._line.recv(8192))
        if not self.scratch:
            raise CannotStart(said.rpartition("\n")[2] or "Python did not start")

    def fork(self) -> "_Worker":
        try:
            self._line.sendall(b"+")
            pid, (requests, replies), _flags, _address = socket.recv_fds(self._line, 32, 2)
        except (OSError, ValueError) as error:
            raise CannotStart("the process that starts workers has ended") from error
        return _Worker(self, int(pid), requests, replies)

    def end_worker(self) -> int:
        try:
            self._line.sendall(b"-")
            return int(self._line.recv(32))
        except (OSError, ValueError) as error:
            raise CannotStart("the process that starts workers has ended") from error

    def close(self) -> None:
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)
        if not self.scratch:  # still importing
            self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(30)
        self._line.close()
        if self.scratch:  # it is still there if the warm process was killed
            scratch.remove(self.scratch)


class _Worker:
    def __init__(self, warm: _Warm, pid: int, requests: int, replies: int) -> None:
        self.pid = pid
        self.scratch = warm.scratch
        self._warm, self._requests, self._replies = warm, requests, replies
        self._unsent = b""
        os.set_blocking(requests, False)
        self._poll = select.poll()
        self._poll.register(replies, select.POLLIN)

    def send(self, data: bytes) -> None:
        waited = bool(self._unsent)
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self._requests, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent:
            self._poll.register(self._requests, select.POLLOUT)
        elif waited:
            self._poll.unregister(self._requests)

    def receive(self, seconds: float) -> bytes | None:
        for descriptor, _event in self._poll.poll(1000 * seconds):
            if descriptor == self._replies:
                return os.read(descriptor, 2**16)
            self.send(b"")
        return None

    def stop(self) -> int:
        try:
            return self._warm.end_worker()
        finally:
            os.close(self._requests)
            os.close(self._replies)
