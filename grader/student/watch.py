"""The save-and-check loop. It polls, so that a handout needs no library for it."""

import queue
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.host.failure import SENTENCES
from grader.i18n import _
from grader.records.results import Outcome
from grader.student.answers import answers_path
from grader.student.hints import next_hint
from grader.student.keyboard import listening
from grader.student.rechecker import Event, Rechecker
from grader.student.results import Result, current
from grader.student.screen import Screen, terminal_screen
from grader.student.summary import answers_result, handout_notes, last_step
from grader.student.workspace import Workspace

_POLL = 0.02
_SLOW = 0.4  # a check that takes longer is announced


class Watch:
    def __init__(self, workspace: Workspace, start: str | None) -> None:
        self.workspace = workspace
        self.events: queue.Queue[Event] = queue.Queue()
        self.results: dict[str, list[Result]] = {name: [] for name in workspace.topic_names}
        self.needs: dict[str, list[str]] = {}  # the modules that each topic read
        self.focus = start  # the topic that was saved last
        self.answers: Result | None = None
        self.newly_passed: list[str] = []
        self.hints: dict[tuple[str, str], list[str]] = {}

        self.waiting: list[str] = []  # topics to check; the first is under way
        self.planned: list[Result] = []  # that topic's functions, unchecked
        self.fresh: list[Result] = []  # and their results so far
        self.busy: Rechecker | None = None
        self.spare: Rechecker | None = None
        self.libraries: list[str] = []
        self.heard = time.monotonic()
        self.shown: list[str] = []

    def run(self) -> None:
        checked = seen = self._snapshot()
        self._read_answers()
        self._start([*filter(None, [self.focus]), *self.results])
        try:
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
        saved = [name for name in self.results if name in modules]
        self.focus = saved[0] if saved else self.focus
        self.newly_passed, self.shown = [], []
        if len(modules) < len(paths):
            self._read_answers()
        affected = [
            name
            for name, results in self.results.items()
            # A crash may have been the import of a file that was not there yet.
            if modules.intersection(self.needs.get(name, ()))
            or (modules - set(saved) and any(r.outcome == Outcome.CRASHED for r in results))
        ]
        if saved or affected:
            self._start([*saved, *affected, *self.waiting])
        else:
            self._draw()

    def _read_answers(self) -> None:
        if self.workspace.kit and self.workspace.kit.labels:
            self.answers = answers_result(self.workspace)

    def _start(self, topics: list[str], *, resume: bool = False) -> None:
        if self.busy:
            self.busy.stop()
        self.waiting = list(dict.fromkeys(topics))
        if not resume:
            self.planned, self.fresh = [], []
        self.busy, self.spare = self.spare or self._new_rechecker(), None
        self.busy.check(self.waiting, len(self.fresh))
        self.heard = time.monotonic()

    def _new_rechecker(self) -> Rechecker:
        step = self._step()
        topic = step.topic if step else self.focus or self.workspace.topic_names[0]
        return Rechecker(self.workspace, self.events, topic, self.libraries)

    def _handle_event(self) -> bool:
        """Returns False to quit."""
        try:
            sender, kind, content = self.events.get(timeout=_POLL)
        except queue.Empty:
            self._keep_time()
            return True
        if sender is None:
            if content == "h":
                self._hint()
            return bool(content != "q")
        if sender is self.busy or kind == "error":
            self.heard = time.monotonic()
            self._report(kind, content)
        elif sender is self.spare:  # it died while it waited, so the next starts with less
            self.spare, self.libraries = None, []
        return True

    def _keep_time(self) -> None:
        silent = time.monotonic() - self.heard
        if self.busy and self.planned and silent > 2 * self.workspace.wall_seconds:
            self._lost(Outcome.TIMED_OUT, _(SENTENCES["timeout"]))  # stuck inside C
        if self.busy and silent > _SLOW:
            self._draw()
        if self.spare is None and (not self.busy or (self.planned and silent > _SLOW)):
            self.spare = self._new_rechecker()

    def _report(self, kind: str, content: Any) -> None:
        if kind == "error":
            raise InputError(content)
        if kind == "topic":
            self.needs[self.waiting[0]] = content[0]
            self.planned = [Result(**fields) for fields in content[1]]
        elif kind == "result":
            self._record(Result(**content))
        elif kind == "done":
            self.libraries = content
            self._finish()
        elif self.planned:
            self._lost(Outcome.CRASHED, _(SENTENCES["killed"]))
        elif self.waiting:
            raise InputError(_("The checks could not start. To see why: `pytest exercises/`"))
        else:
            self._finish()

    def _record(self, result: Result) -> None:
        self.fresh.append(result)
        if len(self.fresh) == len(self.planned):
            failing = {r.name for r in self.results[result.topic] if not r.passed}
            self.newly_passed += [r.name for r in self.fresh if r.passed and r.name in failing]
            self.results[self.waiting.pop(0)] = self.fresh
            self.planned, self.fresh = [], []
            if self.waiting:
                self._draw()

    def _lost(self, outcome: Outcome, cause: str) -> None:
        """The function under way took its process with it. Another goes on from the next."""
        self._record(replace(self.planned[len(self.fresh)], outcome=outcome, lines=[cause]))
        if self.waiting:
            self._start(self.waiting, resume=True)
        else:
            self._finish()

    def _finish(self) -> None:
        if self.busy:
            self.busy.stop()
        self.busy = None
        self._draw()

    def _step(self) -> Result | None:
        files = {name: self.workspace.file(name) for name in self.results}
        return current(files, self.results.__getitem__, self.focus)

    def _hint(self) -> None:
        if step := self._step():
            exercises = self.workspace.topic(step.topic).exercises
            exercise = next(exercise for exercise in exercises if exercise.name == step.name)
            lines = next_hint(self.workspace, terminal_screen(), exercise)
            self.hints[step.topic, step.name] = lines
            self._draw()

    def _draw(self) -> None:
        is_terminal = sys.stdout.isatty()
        if is_terminal or not self.waiting:
            lines = self._lines(terminal_screen())
            if lines != self.shown:
                start = "\x1b[H\x1b[2J" if is_terminal else "\n"
                print(start + "\n".join(lines), flush=True)
                self.shown = lines

    def _lines(self, screen: Screen) -> list[str]:
        results = [result for results in self.results.values() for result in results]
        total = screen.total(results) if all(self.results.values()) else ""
        lines = [total, *screen.progress(self.results)]
        lines += [*handout_notes(self.workspace, self.answers, screen), ""]
        if self.newly_passed:
            passed = _("Now passing: {names}", names=", ".join(self.newly_passed))
            lines += [screen.paint(f"✓ {passed}", "green"), ""]
        lines += screen.failures(filter(None, [self.answers]))
        step = self._step()
        if self.waiting and (step is None or step.topic in self.waiting or not self.focus):
            name = self.planned[len(self.fresh)].name if self.planned else self.waiting[0]
            lines.append(_("Checking {name} ...", name=name))
        elif step is None:
            lines += last_step(self.workspace, self.answers, screen)
        else:
            lines += screen.failures([step])[:-1] or screen.next_step(step)
            lines += self.hints.get((step.topic, step.name), [])
        keys = _("Save a file to recheck it.   h: hint   q: quit")
        return [*lines, "", screen.paint(keys, "dim")]
