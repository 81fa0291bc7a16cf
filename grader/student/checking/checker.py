"""Checking a student's functions on their own machine, for pytest, `watch` and `hint` alike."""

import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from types import TracebackType

from grader.checks.follow_through import with_right_helpers
from grader.checks.judge import Judge
from grader.checks.notes import loading_notes
from grader.checks.verdict import Verdict
from grader.diagnosis.explaining.findings import Explanation
from grader.i18n import _, say
from grader.records.calls import Call, Code
from grader.records.results import Outcome
from grader.records.topic import Check, Exercise
from grader.runner.failure import printable
from grader.runner.statements import source_lines
from grader.runner.watchdog import Watchdog
from grader.student.checking.crash_reporter import reporting_crashes
from grader.student.checking.explaining import explanation
from grader.student.checking.helpers import earlier_verdicts, helper_advice
from grader.student.checking.local import LocalStudent
from grader.student.checking.notes import given_notes, package_notes
from grader.student.checking.printing import MOST_PRINTED, Prints
from grader.student.checking.results import Result
from grader.student.workspace.files import topic_modules
from grader.student.workspace.workspace import Workspace

_MOST_LINES = 10  # how many lines of the student's output are shown


class Checker:
    """Runs the checks on a student's files. It loads one topic at a time, on first use."""

    def __init__(self, workspace: Workspace, watchdog: Watchdog, prints: Prints = "keep") -> None:
        self.workspace = workspace
        self.explains = True  # whether a failure's cause is looked for
        self._watchdog = watchdog
        self._judge = Judge(workspace.seed)
        self._prints: Prints = prints
        self._students: dict[str, LocalStudent] = {}  # at most one, by its topic
        self._settled: dict[tuple[str, str], Verdict] = {}  # after follow-through
        self._failed_call: Call | None = None

    def check_topic(self, name: str) -> list[Result]:
        """Return the result of each exercise in a topic."""
        return [self.check(exercise) for exercise in self.workspace.topic(name).exercises]

    def check(self, exercise: Exercise) -> Result:
        """Run one exercise's checks, and return what to show the student."""
        self._failed_call = None
        student, result = self.student(exercise.topic), self.unchecked(exercise)
        if lines := self.why_unreadable(exercise.topic):
            return replace(result, outcome=Outcome.UNREADABLE, lines=lines, whole_file=True)
        verdict = self._verdict(exercise, student)
        lines = verdict.findings(reveal=True)
        fault = verdict.trial.fault if verdict.trial else None
        if fault and fault.loading:  # no call is to blame
            lines = [fault.cause, fault.quote]
        place = verdict.place
        if place and place.line and verdict.outcome is not Outcome.UNATTEMPTED:
            result = replace(result, file=str(self.workspace.file(place.source)), line=place.line)
            source = source_lines(student.code.modules[place.source])
            if verdict.outcome is not Outcome.UNREADABLE:  # a syntax error already quotes it
                quoted = source[place.line - 1 : place.line]
                lines += [f"{place.line} | {text.strip()}" for text in quoted]
        advice, found = self._advice(verdict) if self.explains else ([], Explanation())
        if found.record and found.record.line and not place:
            result = replace(result, line=found.record.line)
        self._failed_call = verdict.call
        printed, is_cut = _shortened(student.printed.get(verdict.call, "") if verdict.call else "")
        return replace(
            result,
            outcome=verdict.outcome,
            lines=[part for text in lines for part in printable(text).splitlines()],
            advice="\n".join(filter(None, advice)),
            lacks=fault.lacks if fault else "",
            notes=[
                *(f"{exercise.name}: {line}" for line in verdict.scores),
                *given_notes(exercise, self.workspace),
                *package_notes(exercise, student.code, self.workspace.packages),
                *loading_notes(student.journal, student.code, [verdict]),
            ],
            printed=printed,
            printed_more=is_cut,
        )

    def unchecked(self, exercise: Exercise) -> Result:
        """Return an exercise's result before any check has run: its place, summary and digest."""
        source = self.sources(exercise.topic).get(exercise.topic, "")
        # Matches `def name(`, `class name` or `name =`, and the indented or blank lines below.
        definition = rf"^((?:def|class) +)?{exercise.name} *(?(1)[(:]|=).*(\n([ \t\r)#].*)?$)*"
        # Where a function is defined twice, the last one counts.
        matches = list(re.finditer(definition, source, re.MULTILINE))
        found = matches[-1] if matches else None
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
        """Return lines that say why a topic's file cannot be read, or none if it can."""
        if topic in self.sources(topic):
            return []
        if self.workspace.file(topic).is_file():
            return [_("It is not plain text. Save it as UTF-8.")]
        return [_("{file} is missing.", file=f"{topic}.py"), _(self.workspace.how_to_restore)]

    def student(self, topic: str) -> LocalStudent:
        """Return the `Student` for a topic's files, closing that of any other topic."""
        if topic not in self._students:
            self.close()
            texts = topic_modules(self.workspace.folder, topic)
            readable = {name: text for name, text in texts.items() if text is not None}
            code = Code(readable, given=self.workspace.topic(topic).given.modules)
            self._students[topic] = self._load(topic, code)
        return self._students[topic]

    def _load(self, topic: str, code: Code) -> LocalStudent:
        names = [exercise.name for exercise in self.workspace.topic(topic).exercises]
        return LocalStudent(code, names, self.workspace, self._watchdog, self._prints)

    def _follow_through(self, verdict: Verdict, student: LocalStudent) -> str:
        """Settle a verdict as grading would, and return what to say of its helpers."""
        exercise, code, workspace = verdict.exercise, student.code, self.workspace

        def judged(other: Exercise) -> Verdict:
            if (other.topic, other.name) not in self._settled:
                self._follow_through(self._judge.verdict(other, student), student)
            return self._settled[other.topic, other.name]

        def reload() -> closing[LocalStudent]:
            return closing(self._load(exercise.topic, code))

        topics = (name for name in workspace.topic_names if name in code.modules)
        exercises = (one for name in topics for one in workspace.topic(name).exercises)
        earlier, settled = earlier_verdicts(verdict, exercises, code, judged), verdict
        if exercise.reference:
            settled = with_right_helpers(verdict, earlier, code, self._judge, reload)
        self._settled[exercise.topic, exercise.name] = settled
        return helper_advice(verdict, settled, earlier, code)

    def sources(self, topic: str) -> Mapping[str, str]:
        """Return the text of the topic's file and its helpers, by module name."""
        return self.student(topic).code.modules

    def _verdict(self, exercise: Exercise, student: LocalStudent) -> Verdict:
        """Try an untouched stub with empty arguments first, since real ones may be slow to make."""
        stub = rf'def {exercise.name}\([^"]*"""[^"]*"""\s+raise NotImplementedError\s'
        if re.search(stub, self.sources(exercise.topic)[exercise.topic]):
            empty = [None] * len(exercise.parameters)
            probe = Check("stub", {}, True, lambda student: student(*empty))
            verdict = self._judge.verdict(replace(exercise, checks=(probe,), mistakes=()), student)
            if verdict.outcome is Outcome.UNATTEMPTED:
                return verdict
        return self._judge.verdict(exercise, student)

    def _advice(self, verdict: Verdict) -> tuple[list[str], Explanation]:
        """What to say of a failure's cause, and the diagnosis that is part of that."""
        topic, workspace, found = verdict.exercise.topic, self.workspace, Explanation()
        of_helpers = self._follow_through(verdict, self.student(topic))
        if self._settled[topic, verdict.exercise.name].outcome is Outcome.PASSED:
            return [of_helpers], found
        if workspace.diagnosis:
            neighbours, texts = workspace.topic(topic).exercises, self.sources(topic)
            student, others = self.student(topic), self._settled.values()
            found = explanation(verdict, student, texts, workspace.kit, others, neighbours)
        return [of_helpers, found.corrected(verdict).advice, *map(printable, found.lines)], found

    def failed_frames(self) -> TracebackType | None:
        """Return the student's own frames in the failed call of the latest result."""
        call = self._failed_call
        return self.student(call.topic).frames_of(call) if call else None

    def close(self) -> None:
        """Unload the current topic, so that its files are read again on next use."""
        self._settled.clear()
        while self._students:
            self._students.popitem()[1].close()


@contextmanager
def checking(workspace: Workspace) -> Iterator[Checker]:
    """Provide a `Checker` for a command that shows no failures, and report a crash of Python."""
    watchdog = Watchdog(workspace.folder, workspace.limits)
    checker = Checker(workspace, watchdog)
    checker.explains = False
    with closing(checker), reporting_crashes(watchdog, workspace.program):
        yield checker


def _shortened(printed: str) -> tuple[str, bool]:
    """The start of some output, and whether there is more."""
    lines = [printable(line) for line in printed[:MOST_PRINTED].splitlines()]
    return "\n".join(lines[:_MOST_LINES]), len(lines) > _MOST_LINES or len(printed) > MOST_PRINTED
