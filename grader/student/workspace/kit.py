"""Reading a kit: the one zip that holds all that a student may have of an assignment.

    kit.json              the format, the assignment, its topics and its labels
    topics/<topic>.json   a topic's public text, and what its known mistakes return to the checks
    cases/<topic>.json    for a diagnosis, the reference's results on inputs that are no secret
    problems/<n>.json     the pool of problem n, as HTML without keys
    blanks/<n>.json       the kind of answer that each part of each variant of problem n takes
    pictures/<topic>.json what the reference returned to a topic's picture
    course/solutions/     each topic's public.py and pictures, what they import, and given/
    grader/, lark/, charset_normalizer/, licenses/

It needs no pytest. It works straight from the zip, except that given files have to be unpacked.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.decorators import Function
from grader.course.modules import Modules
from grader.errors import CourseError, InputError
from grader.i18n import _
from grader.records.calls import Fault, Reply, TopicLimits
from grader.records.given import Given
from grader.records.plain import decode
from grader.records.questions import Kind
from grader.records.results import Outcome
from grader.records.topic import Check, Exercise, Mistake, Topic
from grader.releases.release import pick
from grader.student.workspace.startup import not_installed
from grader.student.workspace.unpacking import course_folder, damaged

FORMAT = 1


@dataclass(frozen=True)
class Blank:
    """What is needed to read the answer to one part of a problem."""

    label: str
    kind: Kind
    size: int  # a vector's length, or the number of options
    wording: Sequence[str] = ()  # the options' texts, or a vector's prompt


class Kit:
    """An opened `drills.kit`: an assignment's settings, topics and questions."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        about = self._read("kit.json")
        if about.get("format") != FORMAT:
            raise InputError(
                _("{file} was made by another version of mldrills.", file=self.path),
                _("Use the handout's own script: python drills.py"),
            )
        self.title: str = about["title"]
        self.language: str = about["language"]  # of the title and the questions
        self.languages: list[str] = about["languages"]  # that the topics' text is written in
        self.topic_names: list[str] = about["topics"]
        self.labels: list[str] = about["labels"]  # the same for every student
        self.written: dict[str, str] = about.get("written", {})  # each prompt in written.txt
        self.points_note: str = about.get("points_note", "")
        self.style: str = about["style"]
        self.limits = TopicLimits(about["cpu_seconds"], about["wall_seconds"], about["memory_mb"])
        self.packages: list[str] | None = about.get("packages")
        self.diagnosis: bool = about.get("diagnosis", False)
        self._salt: str = about["salt"]
        self._problems: list[int] = about["problems"]
        self._topics: dict[str, Topic] = {}
        self.modules = Modules(course_folder(self.path))

    def topic(self, name: str) -> Topic:
        """A topic with its public checks alone, and no reference solution."""
        if name not in self._topics:
            stored = self._read(f"topics/{name}.json")
            public, given = self._module(name, "public"), self.modules.given(name)
            exercises = (_exercise(name, stored, e, public, given) for e in stored["exercises"])
            self._topics[name] = Topic(
                name=name,
                title=stored["title"],
                explanation=stored["explanation"],
                imports=stored["imports"],
                exercises=tuple(exercises),
                restricted=tuple(stored["restricted"]),
                given=given,
            )
        return self._topics[name]

    def casebook(self, exercise: Exercise) -> Any:
        """Return what is stored for diagnosing an exercise, or None in a kit that has nothing."""
        if not self.diagnosis:
            return None
        return self._read(f"cases/{exercise.topic}.json")[exercise.name]

    def picture(self, topic: str) -> ModuleType | None:
        """Return the module that draws a topic's picture, or None if it has none."""
        has_one = self._read(f"topics/{topic}.json")["picture"]
        return self._module(topic, "picture") if has_one else None

    def references(self, topic: str) -> dict[str, Function]:
        """Return stand-ins for the reference functions, which replay the recorded results."""

        def replay(values: Iterator[str]) -> Function:
            return lambda *_args, **_options: decode(next(values).encode())

        recorded = self._read(f"pictures/{topic}.json")
        return {name: replay(iter(values)) for name, values in recorded.items()}

    def questions(self, student: str) -> list[str]:
        """Return this student's own questions, the same as on the instructor's sheets.

        Each is a self-contained fragment of HTML without keys, styled by `style`.
        """
        return [self._pick("problems", n, student) for n in self._problems]

    def blanks(self, student: str) -> list[Blank]:
        """Return the label and kind of answer of each part of this student's questions."""
        return [Blank(*blank) for n in self._problems for blank in self._pick("blanks", n, student)]

    def _pick(self, folder: str, number: int, student: str) -> Any:
        pool = self._read(f"{folder}/{number}.json")
        return pool[pick(self._salt, student, number, len(pool))]

    def _module(self, topic: str, name: str) -> ModuleType:
        try:
            return self.modules.load(self.modules.root / "solutions" / topic / f"{name}.py")
        except CourseError as error:
            if isinstance(error.__cause__, ModuleNotFoundError):
                raise not_installed(error.__cause__) from None
            raise InputError(error.cause, _("Tell your instructor.")) from None

    def _read(self, name: str) -> Any:
        try:
            with zipfile.ZipFile(self.path) as archive:
                return json.loads(archive.read(name))
        except (KeyError, OSError, ValueError, zipfile.BadZipFile, zlib.error):
            raise damaged(self.path) from None


def _exercise(topic: str, shared: Any, stored: Any, public: ModuleType, given: Given) -> Exercise:
    return Exercise(
        topic=topic,
        name=stored["name"],
        points=stored["points"],
        signature=stored["signature"],
        doc=stored["doc"],
        hints={language: tuple(hints) for language, hints in stored["hints"].items()},
        checks=tuple(
            Check(name, label, True, getattr(public, name), *points)
            for name, label, *points in stored["checks"]
        ),
        mistakes=tuple(
            Mistake(name, explanation, {check: list(map(_reply, r)) for check, r in trace.items()})
            for name, explanation, trace in stored["mistakes"]
        ),
        reference=None,
        restricted=tuple(shared["restricted"]),
        messages=shared["messages"],
        given=given,
        limits=TopicLimits(*shared["limits"]) if shared.get("limits") else None,
    )


def _reply(stored: dict[str, str]) -> Reply:
    if "value" in stored:
        return Reply(decode(stored["value"].encode()))
    return Reply(fault=Fault(Outcome.CRASHED, "", exception=stored["raised"]))
