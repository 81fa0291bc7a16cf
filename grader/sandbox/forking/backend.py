"""The grader's side of confined workers, which a warm process forks and pipes connect."""

import json
import os
import select
import socket
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.sandbox import interpreter, scratch
from grader.sandbox.backend import CannotStart
from grader.sandbox.forking import REFUSAL
from grader.sandbox.meter import FILE_BYTES

_MOST_WARM = 4
_REPLY_TIMEOUT_SECONDS = 600


class ForkingBackend:
    """Starts confined workers by forking a warm process, which has the libraries imported.

    There is one warm process for each set of libraries in use, since a small one forks much faster.
    `jails` are the settings of each way to confine, best first. The first whose trial worker
    succeeds is used from then on.
    """

    is_thread_safe = False

    def __init__(self, jails: Sequence[dict[str, Any]], memory_bytes: int) -> None:
        self._jails = jails
        self._settings = {
            "temporary": tempfile.gettempdir(),
            "cache": interpreter.cache_folder(),
            "file_bytes": FILE_BYTES,
        }
        self._usual_memory = memory_bytes
        self._warm: dict[object, _WarmProcess] = {}  # least recently used first
        self._closed = False

    def check(self) -> None:
        """Start and stop one worker, to raise `CannotStart` if confinement does not work here."""
        self.start((), self._usual_memory).stop()

    def start(self, libraries: tuple[str, ...], memory_bytes: int) -> "_Worker":
        """Fork a worker from the warm process for these libraries, starting that if needed."""
        key = (libraries, memory_bytes)
        if warm := self._warm.pop(key, None):
            self._warm[key] = warm
            try:
                return warm.fork()
            except CannotStart:  # something killed the warm process, so start a new one
                self._warm.pop(key).close()
        if self._closed:
            raise CannotStart("grading has been stopped")
        if len(self._warm) >= _MOST_WARM:
            self._warm.pop(next(iter(self._warm))).close()
        settings = self._settings | {"libraries": libraries, "memory_bytes": memory_bytes}
        refusals: list[CannotStart] = []
        for jail in self._jails:
            try:
                warm = self._warm[key] = _WarmProcess()
            except OSError as error:
                raise CannotStart(str(error)) from error
            try:
                warm.prepare(settings | jail)
            except CannotStart as refusal:
                refusals.append(refusal)
                self._warm.pop(key).close()
                if self._closed:
                    break
            else:
                self._jails = [jail]
                return warm.fork()
        # Only the last has a remedy, which follows its cause.
        raise CannotStart("; ".join(dict.fromkeys(map(str, refusals))))

    def close(self) -> None:
        """End every warm process, and with it any worker."""
        self._closed = True
        for warm in list(self._warm.values()):
            warm.close()


class _WarmProcess:
    """The grader's handle on a process that runs `warm.main`."""

    def __init__(self) -> None:
        self.scratch = ""
        self._socket, child_end = socket.socketpair()
        self._socket.settimeout(_REPLY_TIMEOUT_SECONDS)
        with child_end:
            self._process = subprocess.Popen(
                interpreter.command("grader.sandbox.forking.warm"),
                env=interpreter.environment(),
                cwd="/",
                stdin=child_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # It must survive a signal to the grader's process group, so that it can clean up.
                start_new_session=True,
            )

    def prepare(self, settings: dict[str, Any]) -> None:
        assert self._process.stderr
        with self._process.stderr as errors:
            with suppress(OSError):
                self._socket.sendall(json.dumps(settings).encode() + b"\n")
            error_text = errors.read().decode(errors="replace").strip()  # closed when it is ready
        with suppress(OSError):
            self.scratch = os.fsdecode(self._socket.recv(8192))
        if not self.scratch:
            cause = error_text.partition(REFUSAL)[2] or error_text.rpartition("\n")[2]
            raise CannotStart(cause or "Python did not start")

    def fork(self) -> "_Worker":
        try:
            self._socket.sendall(b"+")
            pid, (requests, replies), _flags, _address = socket.recv_fds(self._socket, 32, 2)
        except (OSError, ValueError) as error:
            raise CannotStart("the process that starts workers has ended") from error
        return _Worker(self, int(pid), requests, replies)

    def end_worker(self) -> int:
        try:
            self._socket.sendall(b"-")
            return int(self._socket.recv(32))
        except (OSError, ValueError) as error:
            raise CannotStart("the process that starts workers has ended") from error

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        if not self.scratch:  # still importing
            self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(30)
        self._socket.close()
        if self.scratch:  # it is still there if the warm process was killed
            scratch.remove(self.scratch)


class _Worker:
    def __init__(self, warm: _WarmProcess, pid: int, requests: int, replies: int) -> None:
        self.pid = pid
        self.scratch = warm.scratch
        self._warm, self._requests, self._replies = warm, requests, replies
        self._unsent = b""
        os.set_blocking(requests, False)
        self._poll = select.poll()
        self._poll.register(replies, select.POLLIN)

    def send(self, data: bytes) -> None:
        was_pending = bool(self._unsent)
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self._requests, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent:
            self._poll.register(self._requests, select.POLLOUT)
        elif was_pending:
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
