"""Unconfined workers: a new Python for each, with nothing that any platform lacks."""

import json
import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any

from grader.sandbox import interpreter, libraries, scratch
from grader.sandbox.serve import read_request, serve
from grader.sandbox.wire import CannotStart


class Spawns:
    """Any number of threads may share one."""

    def __init__(self, memory_bytes: int) -> None:
        self._memory_bytes = memory_bytes
        self._running: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def start(self, libraries: tuple[str, ...]) -> "_Worker":
        with self._lock:
            if self._closed:
                raise CannotStart("grading has been stopped")
            try:
                worker = _Worker(libraries, self._memory_bytes)
            except OSError as error:
                raise CannotStart(str(error)) from error
            self._running = {other for other in self._running if other.is_running} | {worker}
        return worker

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._running:
            worker.stop()


class _Worker:
    def __init__(self, wanted: tuple[str, ...], memory_bytes: int) -> None:
        self.scratch = scratch.make()
        self.is_running = True
        settings = json.dumps([wanted, self.scratch, interpreter.cache_folder(), memory_bytes])
        try:
            self._process = subprocess.Popen(
                [*interpreter.command(__name__), settings],
                env=interpreter.environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # ignored on Windows
            )
        except OSError:
            scratch.remove(self.scratch)
            raise
        self.pid = self._process.pid
        # Windows cannot wait on a pipe with a time limit, so threads do the waiting.
        self._unsent: queue.Queue[bytes] = queue.Queue()
        self._arrived: queue.Queue[bytes] = queue.Queue(maxsize=64)
        for work, stream in (
            (self._write, self._process.stdin),
            (self._read, self._process.stdout),
        ):
            threading.Thread(target=work, args=(stream,), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> bytes | None:
        try:
            return self._arrived.get(timeout=seconds)
        except queue.Empty:
            return None if self.is_running else b""

    def stop(self) -> int:
        if self.is_running:
            self.is_running = False
            _kill_children(self.pid)
            self._process.kill()
            self._unsent.put(b"")
        status = self._process.wait()
        scratch.remove(self.scratch)
        return status

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while data := self._unsent.get():
                stream.write(data)
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            data = None
            while self.is_running:
                data = os.read(stream.fileno(), 2**16) if data is None else data
                with suppress(queue.Full):
                    self._arrived.put(data, timeout=1)
                    if not data:
                        return
                    data = None


def _kill_children(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def main() -> None:
    """The worker's side."""
    wanted, folder, cache, memory_bytes = json.loads(sys.argv[1])
    stream, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    requests: queue.SimpleQueue[tuple[int, Any]] = queue.SimpleQueue()

    def listen() -> None:
        """Ends the worker when the grader has gone, even in the middle of an endless loop."""
        try:
            while request := read_request(stream):
                requests.put(request)
        finally:
            scratch.remove(folder)
            os._exit(1)

    libraries.prepare(wanted, folder, cache)
    threading.Thread(target=listen, daemon=True).start()
    if sys.platform == "linux":
        from grader.sandbox.rlimits import limit_memory

        limit_memory(memory_bytes)
    try:
        serve(requests.get, replies)
    finally:
        os._exit(1)
