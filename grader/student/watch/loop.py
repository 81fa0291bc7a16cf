"""The save-and-check loop. It polls, so that a handout needs no library for it."""

import queue
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.i18n import _
from grader.records.results import Outcome
from grader.runner.failure import SENTENCES
from grader.student.checking.results import Result
from grader.student.display.screen import terminal_screen
from grader.student.watch.board import Board
from grader.student.watch.keyboard import listening
from grader.student.watch.rechecker import Event, Rechecker
from grader.student.workspace.answers import answers_path
from grader.student.workspace.workspace import Workspace

_POLL_SECONDS = 0.02
_SLOW_SECONDS = 0.4  # a check that takes longer is announced


class Watch:
    """Watches the student's files, has a `Rechecker` check what changed, and draws the board."""

    def __init__(self, workspace: Workspace, start: str | None) -> None:
        self.workspace = workspace
        self.board = Board(workspace, start)
        self.events: queue.Queue[Event] = queue.Queue()
        self.modules_used: dict[str, list[str]] = {}  # the modules that each topic read
        self.waiting: list[str] = []  # topics to check; the first is being checked now
        self.planned: list[Result] = []  # that topic's functions, unchecked
        self.finished: list[Result] = []  # and their results so far
        self.busy: Rechecker | None = None
        self.spare: Rechecker | None = None  # started in advance, for the next save
        self.wants_spare = True
        self.last_report_at = time.monotonic()
        self.screen = terminal_screen()
        self.shown: list[str] = []

    def run(self) -> None:
        """Check every topic, then recheck on each save until the student quits."""
        checked = seen = self._snapshot()
        try:
            first = [self.board.focus] if self.board.focus else []
            self._start(first + self.workspace.topic_names)
            with listening(lambda key: self.events.put((None, "key", key))):
                while self._handle_event():
                    earlier, seen = seen, self._snapshot()
                    if seen != checked and seen == earlier:  # an editor may save in several steps
                        self._saved({path for path, _state in seen ^ checked})
                        checked = seen
        except KeyboardInterrupt:
            pass
        finally:
            for rechecker in filter(None, (self.busy, self.spare)):
                rechecker.stop()

    def _snapshot(self) -> set[tuple[Path, tuple[int, int]]]:
        """Return each watched file with its modification time and size."""
        paths = list(self.workspace.folder.glob("*.py"))
        if self.workspace.kit:
            paths.append(answers_path(self.workspace.root))
        states = set()
        for path in paths:
            with suppress(OSError):
                status = path.stat()
                states.add((path, (status.st_mtime_ns, status.st_size)))
        return states

    def _saved(self, paths: set[Path]) -> None:
        modules = {path.stem for path in paths if path.suffix == ".py"}
        saved = [name for name in self.board.results if name in modules]
        self.board.saved(saved[0] if saved else None)
        self.shown = []
        if len(modules) < len(paths):
            self.board.read_answers()
        affected = [
            name
            for name, results in self.board.results.items()
            # A crash may have been the import of a file that was not there yet.
            if modules.intersection(self.modules_used.get(name, ()))
            or (modules - set(saved) and any(r.outcome == Outcome.CRASHED for r in results))
        ]
        if saved or affected:
            self._start([*saved, *affected, *self.waiting])
        else:
            self._draw()

    def _start(self, topics: list[str], *, resume: bool = False) -> None:
        if not topics:  # there are only typed answers to watch
            self.wants_spare = False
            self._draw()
            return
        if self.busy:
            self.busy.stop()
        self.waiting = list(dict.fromkeys(topics))
        if not resume:
            self.planned, self.finished = [], []
        self.busy = self.spare or Rechecker(self.workspace, self.events, [])
        self.spare, self.wants_spare = None, True
        self.busy.check(self.waiting, len(self.finished))
        self.last_report_at = time.monotonic()

    def _handle_event(self) -> bool:
        """Handle one key press or report, if one comes. Return False to quit."""
        try:
            sender, kind, content = self.events.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            self._idle()
            return True
        if sender is None:
            if content == "h":
                self.board.hint()
            elif content == "n":
                self.board.skip()
            self._draw()
            return bool(content != "q")
        if sender is self.busy or kind == "error":
            self._handle_report(kind, content)
            self.last_report_at = time.monotonic()
        elif sender is self.spare:  # it died while idle; a new one would too, so start none
            self.spare = None
        return True

    def _idle(self) -> None:
        """Redraw if needed, and start a spare rechecker once that will not slow a quick check."""
        slow = self.busy and time.monotonic() - self.last_report_at > _SLOW_SECONDS
        earlier, self.screen = self.screen, terminal_screen()
        if slow or self.screen != earlier:
            self._draw()
        if self.wants_spare and (not self.busy or (self.planned and slow)):
            step = self.board.step()
            likely = [name for name in (self.board.focus, step.topic if step else None) if name]
            self.spare, self.wants_spare = Rechecker(self.workspace, self.events, likely), False

    def _handle_report(self, kind: str, content: Any) -> None:
        if kind == "error":
            raise InputError(content)
        if kind == "topic":
            self.modules_used[self.waiting[0]] = content[0]
            self.planned = [Result(**fields) for fields in content[1]]
        elif kind == "result":
            self._record(Result(**content))
        elif self.planned:
            self._recover_from_crash()
        else:
            raise InputError(_("The checks could not start. To see why: `pytest exercises/`"))

    def _record(self, result: Result) -> None:
        self.finished.append(result)
        if len(self.finished) == len(self.planned):
            self.board.record(self.waiting.pop(0), self.finished)
            self.planned, self.finished = [], []
            self._draw()
        if self.busy and not self.waiting:
            self.busy.stop()
            self.busy = None

    def _recover_from_crash(self) -> None:
        """Record that the current function ended its process, and go on from the next one."""
        limits = self.workspace.topic(self.waiting[0]).exercises[0].limits or self.workspace.limits
        stuck = time.monotonic() - self.last_report_at > limits.wall_seconds
        outcome, kind = (Outcome.TIMED_OUT, "timeout") if stuck else (Outcome.CRASHED, "killed")
        lines = [_(SENTENCES[kind])]
        self._record(replace(self.planned[len(self.finished)], outcome=outcome, lines=lines))
        if self.waiting:
            self._start(self.waiting, resume=True)

    def _draw(self) -> None:
        is_terminal = sys.stdout.isatty()
        if is_terminal or not self.waiting:
            left = self.planned[len(self.finished) :]
            lines = self.board.lines(self.screen, self.waiting, left[0].name if left else None)
            if lines != self.shown:
                start = "\x1b[H\x1b[2J" if is_terminal else "\n"
                print(start + "\n".join(lines), flush=True)
                self.shown = lines
