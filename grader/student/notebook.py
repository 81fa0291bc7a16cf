"""What the cells of a released notebook call, in the student's own kernel."""

import importlib
import linecache
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from grader.checks.judge import Judge
from grader.checks.verdict import Verdict
from grader.errors import InputError
from grader.files import write_file
from grader.i18n import _, say, speaking
from grader.records.calls import Code
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.live import LiveStudent
from grader.student.checking.explaining import explanation
from grader.student.checking.helpers import earlier_verdicts, helper_advice
from grader.student.commands.pictures import picture_png
from grader.student.workspace.answers import read_typed
from grader.student.workspace.kit import Kit


class NotYet(Exception):
    """Fails a cell, so that `nbgrader validate` sees it, and shows only its message."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


@dataclass(frozen=True)
class Sheet:
    """Questions that a notebook displays as HTML."""

    html: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return "<problems>"


@dataclass(frozen=True)
class Picture:
    """A picture that a notebook displays."""

    png: bytes

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return "<picture>"


class Drills:
    """The `drills` object in a released notebook. `notebook` is that notebook's globals."""

    def __init__(self, kit: str | Path, notebook: dict[str, Any]) -> None:
        self._kit = Kit(Path(kit))
        self._notebook = notebook
        self._hints_shown: dict[str, int] = {}
        for topic in self._kit.topic_names:  # a notebook that came alone lacks its given files
            for name, data in self._kit.modules.given(topic).files.items():
                if not Path(name).exists():
                    write_file(Path(name), data)
        importlib.invalidate_caches()

    def check(self, topic: str, function: str) -> None:
        """Run a function's public checks."""
        with speaking(self._kit.language):
            if function not in self._notebook:
                raise NotYet(_("Run the cell that defines `{function}` first.", function=function))
            try:
                exercise = self._kit.topic(topic).exercise(function)
            except InputError as error:
                raise NotYet(error) from None
            student = LiveStudent(self._notebook)
            verdict = Judge().verdict(exercise, student)
            heading = f"{function}: {verdict.outcome.label}"
            if verdict.outcome is not Outcome.PASSED:
                hint = _('For a hint, run: drills.hint("{function}")', function=function)
                advice, earlier = self._helpers(verdict, student)
                found = explanation(verdict, student, None, self._kit, earlier)
                lines = [
                    *verdict.findings(reveal=True),
                    *filter(None, [advice, found.corrected(verdict).advice]),
                    *found.lines,
                ]
                raise NotYet("\n".join([heading, *lines, *verdict.scores, hint]))
            print(heading, *verdict.scores, _("Hidden checks follow when you hand in."), sep="\n")

    def _helpers(self, verdict: Verdict, student: LiveStudent) -> tuple[str, list[Verdict]]:
        """What to say of the earlier exercises that a failed one calls, and their verdicts."""
        cells = ("".join(linecache.getlines(file)) for file in sorted(student.files()))
        code, judged = Code(cells=tuple(cells)), partial(Judge().verdict, student=student)
        defined = (one for one in self._exercises() if one.name in self._notebook)
        earlier = earlier_verdicts(verdict, defined, code, judged)
        return helper_advice(verdict, verdict, earlier, code), earlier

    def hint(self, function: str) -> None:
        """Show one more hint than last time."""
        with speaking(self._kit.language):
            hints = next((say(e.hints) for e in self._exercises() if e.name == function), ())
            if not hints:
                raise NotYet(_("There are no hints for `{function}`.", function=function))
            shown = self._hints_shown[function] = self._hints_shown.get(function, 0) + 1
            for number, hint in enumerate(hints[:shown], 1):
                print(f"{number}/{len(hints)}  {hint}")

    def show(self, topic: str) -> Picture | None:
        """Draw a topic's picture with the notebook's functions. No trouble here stops Run All."""
        with speaking(self._kit.language):
            try:
                names = [exercise.name for exercise in self._kit.topic(topic).exercises]
                trouble = [
                    _("Run the cell that defines `{function}` first.", function=name)
                    for name in names
                    if name not in self._notebook
                ]
                student, check = LiveStudent(self._notebook), "drills.check(...)"
                return Picture(picture_png(self._kit, topic, student, check, trouble[:1])[0])
            except InputError as error:
                print(error)
                return None

    def problems(self, numbers: Iterable[int]) -> Sheet:
        """This student's own version of these problems."""
        questions = self._kit.questions(self._student())
        html = "".join(questions[number - 1] for number in numbers)
        return Sheet(f"<style>{self._kit.style}</style>{html}")

    def read(self, answers: str) -> None:
        """Say how each typed answer is read, but not whether it is right."""
        text = f"student = {self._student()}\n{answers}"
        with speaking(self._kit.language):
            reading = read_typed(self._kit, text)
            for label, value in reading.understood.items():
                print(f"{label} = {value}")
            if reading.faults:
                raise NotYet("\n".join(reading.faults))
            count = len(reading.understood)
            print(_("Answers read: {count}. They are marked when you hand in.", count=count))

    def _exercises(self) -> Iterator[Exercise]:
        return (one for name in self._kit.topic_names for one in self._kit.topic(name).exercises)

    def _student(self) -> str:
        student = str(self._notebook.get("STUDENT_ID") or "").strip()
        if not student:
            with speaking(self._kit.language):
                raise NotYet(_("Put your ID in STUDENT_ID at the top, and run that cell."))
        return student
