"""Unconfined workers. Each is a new Python process, run with only what every platform has."""

import json
import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

import psutil

from grader.sandbox import interpreter, libraries, scratch
from grader.sandbox.backend import CannotStart
from grader.sandbox.serve import serve
from grader.sandbox.unconfined.sweeper import kill_tree


class UnconfinedBackend:
    """Starts workers that are not confined. Any number of threads may share one."""

    is_thread_safe = True

    def __init__(self) -> None:
        self._running: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = False
        self._folder = ""
        self._sweeper: subprocess.Popen[bytes] | None = None

    def check(self) -> None:
        """Do nothing, since this back end works on every machine."""

    def start(self, libraries: tuple[str, ...], memory_bytes: int) -> "_Worker":
        """Start a worker, and tell the sweeper process its ID."""
        with self._lock:
            if self._closed:
                raise CannotStart("grading has been stopped")
            try:
                if not self._sweeper:
                    self._folder = scratch.make()
                    self._sweeper = _start_python(
                        kill_tree.__module__, self._folder, subprocess.DEVNULL
                    )
                worker = _Worker(libraries, memory_bytes, self._folder)
            except OSError as error:
                raise CannotStart(str(error)) from error
            self._running = {other for other in self._running if other.is_running} | {worker}
            assert self._sweeper.stdin
            with suppress(OSError):
                os.write(self._sweeper.stdin.fileno(), b"%d\n" % worker.pid)
        return worker

    def close(self) -> None:
        """End every worker, and wait for the sweeper to remove their folders."""
        with self._lock:
            self._closed = True
        for worker in self._running:
            worker.stop()
        if self._sweeper:
            self._sweeper.communicate()
            self._sweeper = None


class _Worker:
    def __init__(self, wanted: tuple[str, ...], memory_bytes: int, folder: str) -> None:
        self.scratch = scratch.make(folder)
        self.is_running = True
        settings = json.dumps([wanted, self.scratch, interpreter.cache_folder(), memory_bytes])
        self._process = _start_python(__name__, settings, subprocess.PIPE)
        self.pid = self._process.pid
        self._psutil_process = psutil.Process(self.pid)
        # Windows cannot wait on a pipe with a time limit, so threads do the waiting.
        self._unsent: queue.Queue[bytes] = queue.Queue()
        self._arrived: queue.Queue[bytes] = queue.Queue(maxsize=64)
        threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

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
            kill_tree(self._psutil_process)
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


def _start_python(module: str, argument: str, output: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [*interpreter.command(module), argument],
        env=interpreter.environment(),
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # ignored on Windows
    )


def main() -> None:
    """Run in the worker: set the process up, then answer the grader's calls."""
    wanted, folder, cache, memory_bytes = json.loads(sys.argv[1])
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    devnull = os.open(os.devnull, os.O_RDWR)
    os.dup2(devnull, 0)
    os.dup2(devnull, 1)
    libraries.prepare(wanted, folder, cache)
    if sys.platform == "linux":
        from grader.sandbox.rlimits import limit_memory

        limit_memory(memory_bytes)
    try:
        serve(requests, replies)
    finally:
        os._exit(1)
