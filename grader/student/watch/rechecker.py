"""A process that gets ready in advance, checks some topics once, and ends.

Each save gets a fresh one, so nothing that earlier code did to Python lingers.
"""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any

import grader
from grader.errors import InputError
from grader.i18n import speaking
from grader.runner.imports import imported_names
from grader.runner.watchdog import Watchdog
from grader.student.checking.checker import Checker
from grader.student.workspace.workspace import Workspace, find_workspace

_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from grader.student.workspace.bytecode import cache_bytecode; cache_bytecode(); "
    "from grader.student.watch.rechecker import serve; serve()"
)
_SLOW_LIBRARIES = ("matplotlib", "numpy", "pandas", "scipy", "sklearn")
# Who sent it (None for the keyboard), its kind, and its content.
Event = tuple["Rechecker | None", str, Any]


class Rechecker:
    """A child process that checks topics, and reports on the queue `events`.

    For each topic it sends a `topic` event, then a `result` event for each function. It may send
    `error`, and the last event is always `ended`.
    """

    def __init__(
        self, workspace: Workspace, events: "queue.Queue[Event]", likely_topics: list[str]
    ):
        """Start the process, which imports in advance what `likely_topics` need."""
        engine = Path(grader.__file__).parent.parent
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(engine)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
        )
        self._send([str(workspace.root), workspace.language, likely_topics])
        threading.Thread(target=self._listen, args=(events,), daemon=True).start()

    def check(self, topics: Sequence[str], skip: int) -> None:
        """Start checking these topics, leaving out the first `skip` functions of the first one."""
        self._send([topics, skip])

    def stop(self) -> None:
        """Kill the process."""
        self._process.kill()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # `_listen` reports its death
            print(json.dumps(message), file=self._process.stdin, flush=True)

    def _listen(self, events: "queue.Queue[Event]") -> None:
        assert self._process.stdout
        with self._process.stdout as lines, suppress(ValueError):  # killed in mid-line
            for line in lines:
                kind, content = json.loads(line)
                events.put((self, kind, content))
        self._process.wait()
        events.put((self, "ended", None))


def serve() -> None:
    """Run in the child process: get ready, wait for the topics, check them and exit."""
    # Move the pipes to other descriptors, so that a student's `input` or `os.system` misses them.
    requests = os.fdopen(os.dup(0), encoding="ascii")
    reports = os.fdopen(os.dup(1), "w", encoding="ascii")
    devnull = os.open(os.devnull, os.O_RDWR)
    os.dup2(devnull, 0)
    os.dup2(devnull, 1)
    root, language, likely_topics = json.loads(next(requests))
    with speaking(language):
        try:
            workspace = find_workspace(Path(root), language)
            watchdog = Watchdog(workspace.folder, workspace.limits)
            watchdog.crash_pipe = devnull  # the parent process reports a crash itself
            checker = Checker(workspace, watchdog)
            _warm_up(checker, likely_topics)
            for report in _check(checker, *json.loads(next(requests))):
                print(json.dumps(report), file=reports, flush=True)
        except InputError as error:
            print(json.dumps(["error", str(error)]), file=reports, flush=True)
    os._exit(0)  # without waiting for a thread that the student left running


def _warm_up(checker: Checker, topics: list[str]) -> None:
    libraries = ["pdb", "numpy.random"]
    for topic in topics:
        checker.workspace.topic(topic)
        for source in checker.sources(topic).values():  # this reads the files without running them
            libraries += (n for n in imported_names(source) if n.split(".")[0] in _SLOW_LIBRARIES)
    checker.close()
    for library in libraries:
        with suppress(Exception):
            import_module(library)


def _check(checker: Checker, topics: list[str], skip: int) -> Iterator[tuple[str, Any]]:
    for topic in topics:
        exercises = checker.workspace.topic(topic).exercises
        files = list(checker.sources(topic))
        yield "topic", [files, [asdict(checker.unchecked(exercise)) for exercise in exercises]]
        for exercise in exercises[skip:]:
            yield "result", asdict(checker.check(exercise))
        skip = 0
