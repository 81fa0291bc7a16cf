"""Checking a student's functions where they are. pytest, `watch` and `hint` all come here."""

import re
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from types import TracebackType

from grader.checks.judge import Judge
from grader.i18n import _, say
from grader.records.calls import Call, Code
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.failure import printable
from grader.runner.watchdog import TimeLimit, Watchdog
from grader.student.checking.crash_reporter import reporting_crashes
from grader.student.checking.local import LocalStudent
from grader.student.checking.printing import MOST_PRINTED, Prints
from grader.student.checking.results import Result
from grader.student.workspace.files import topic_modules
from grader.student.workspace.workspace import Workspace

_MOST_LINES = 10  # of what was printed


class Checker:
    """Reads a topic's files when it first comes to them, and holds one topic at a time."""

    def __init__(
        self, workspace: Workspace, time_limit: TimeLimit, prints: Prints = "keep"
    ) -> None:
        self.workspace = workspace
        self._time_limit = time_limit
        self._judge = Judge(workspace.seed)
        self._prints: Prints = prints
        self._students: dict[str, LocalStudent] = {}
        self._failed: Call | None = None

    def check_topic(self, name: str) -> list[Result]:
        return [self.check(exercise) for exercise in self.workspace.topic(name).exercises]

    def check(self, exercise: Exercise) -> Result:
        self._failed = None
        student, result = self.student(exercise.topic), self.unchecked(exercise)
        if lines := self.why_unreadable(exercise.topic):
            return replace(result, outcome=Outcome.UNREADABLE, lines=lines, whole_file=True)
        verdict = self._judge.verdict(exercise, student)
        lines = verdict.findings(reveal=True)
        fault = verdict.trial.fault if verdict.trial else None
        if fault and exercise.topic in student.journal.failed:
            result = replace(result, whole_file=True, line=0)
            lines = [fault.cause, fault.quote]
        place = verdict.place
        if place and place.line and verdict.outcome is not Outcome.UNATTEMPTED:
            result = replace(result, file=str(self.workspace.file(place.source)), line=place.line)
            source = student.runner.code.modules[place.source].split("\n")
            if verdict.outcome is not Outcome.UNREADABLE:  # which quotes the line itself
                quoted = source[place.line - 1 : place.line]
                lines += [f"{place.line} | {text.strip()}" for text in quoted]
        self._failed = verdict.call
        return replace(
            result,
            outcome=verdict.outcome,
            lines=[part for text in lines for part in printable(text).splitlines()],
            advice=verdict.advice,
            printed=_shortened(student.printed[self._failed]) if self._failed else "",
        )

    def unchecked(self, exercise: Exercise) -> Result:
        source = self.student(exercise.topic).runner.code.modules.get(exercise.topic, "")
        definition = rf"^(def +)?{exercise.name} *(?(1)\(|=).*(\n([ \t\r)#].*)?$)*"
        # Where a function is defined twice, the last one counts.
        *_earlier, found = None, *re.finditer(definition, source, re.MULTILINE)
        return Result(
            topic=exercise.topic,
            name=exercise.name,
            outcome=Outcome.UNATTEMPTED,
            file=str(self.workspace.file(exercise.topic)),
            line=source.count("\n", 0, found.start()) + 1 if found else 0,
            summary=" ".join(say(exercise.doc).split("\n\n")[0].split()),
            digest=zlib.crc32(found[0].strip().encode(errors="replace")) if found else 0,
        )

    def why_unreadable(self, topic: str) -> list[str]:
        if topic in self.student(topic).runner.code.modules:
            return []
        if self.workspace.file(topic).is_file():
            return [_("It is not plain text. Save it as UTF-8.")]
        return [_("{file} is missing.", file=f"{topic}.py"), self.workspace.how_to_restore()]

    def student(self, topic: str) -> LocalStudent:
        if topic not in self._students:
            self.close()
            work = topic_modules(self.workspace.folder, topic)
            code = Code({name: text for name, text in work.items() if text is not None})
            self._students[topic] = LocalStudent(
                code, self.workspace, self._time_limit, self._prints
            )
        return self._students[topic]

    def failed_frames(self) -> TracebackType | None:
        """The student's own frames in the call that the latest result shows."""
        return self.student(self._failed.topic).frames_of(self._failed) if self._failed else None

    def close(self) -> None:
        while self._students:
            self._students.popitem()[1].runner.close()


def watchdog_for(workspace: Workspace) -> Watchdog:
    """A watchdog with the course's time limits."""
    return Watchdog(workspace.folder, workspace.cpu_seconds, workspace.wall_seconds)


@contextmanager
def checking(workspace: Workspace, prints: Prints = "keep") -> Iterator[Checker]:
    watchdog = watchdog_for(workspace)
    checker = Checker(workspace, watchdog, prints)
    with closing(checker), reporting_crashes(watchdog, workspace.program):
        yield checker


def _shortened(printed: str) -> str:
    lines = [printable(line) for line in printed[:MOST_PRINTED].splitlines()]
    if len(lines) > _MOST_LINES or len(printed) > MOST_PRINTED:
        lines[_MOST_LINES:] = [_("... (`pytest -s` shows all of it)")]
    return "\n".join(lines)
