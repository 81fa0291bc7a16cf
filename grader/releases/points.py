"""An assignment's items by the names that an instructor uses, and what each is worth.

Sheets, question banks, notebooks and grading all take their points from here.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.course.course import Course
from grader.course.settings import WRITTEN, AssignmentSettings
from grader.errors import InputError
from grader.problems.problem import load_problem
from grader.records.results import ItemKind
from grader.records.topic import Topic
from grader.releases.release import FrozenProblem, Release


@dataclass(frozen=True)
class Slot:
    """One item of an assignment."""

    topic: str  # empty for a written question of course.toml
    name: str
    kind: ItemKind
    groups: tuple[str, ...]  # names that it shares with other items
    points: float  # before weights

    @property
    def names(self) -> tuple[str, ...]:
        """The names for this item alone."""
        return (f"{self.topic}.{self.name}", self.name) if self.kind == "code" else (self.name,)

    def worth(self, weights: Mapping[str, float]) -> float:
        """The item's points, multiplied by every weight that names it."""
        factors = sorted(weights.get(name, 1) for name in {*self.names, *self.groups})
        return round(self.points * math.prod(factors), 6)


def settings_of(course: Course, release: Release | None) -> AssignmentSettings:
    """The settings of a release's assignment, or the defaults if course.toml has none."""
    name = release.assignment if release else ""
    return course.settings.assignments.get(name) or AssignmentSettings()


def code_topics(course: Course, release: Release) -> list[Topic]:
    """The topics whose functions count."""
    counts = settings_of(course, release).code is not False
    topics = course.topics(release.topics) if counts and release.topics else []
    return [topic for topic in topics if topic.exercises]


def part_slots(course: Course, frozen: FrozenProblem) -> Iterator[Slot]:
    """The items of one problem, or the one item of a written question."""
    if not frozen.topic:
        yield Slot("", frozen.name, "written", (WRITTEN,), frozen.parts[frozen.name])
        return
    tags = {part.name: part.tag for part in load_problem(course, frozen.topic, frozen.name).parts}
    groups = ("answers", frozen.topic, str(frozen.number))
    for name, label in frozen.labels.items():
        tag = tags.get(name)  # a part that is gone is a grader error, at its frozen points
        points = tag.points if tag else frozen.parts[name]
        if tag and tag.kind == "written":
            yield Slot(frozen.topic, label, "written", (*groups, WRITTEN), points)
        else:
            yield Slot(frozen.topic, label, "answer", groups, points)


def code_slots(topics: Sequence[Topic]) -> list[Slot]:
    """The items of these topics' exercises."""
    return [
        Slot(topic.name, exercise.name, "code", ("code", topic.name), exercise.points)
        for topic in topics
        for exercise in topic.exercises
    ]


def weigh(course: Course, slots: Sequence[Slot], weights: Mapping[str, float]) -> dict[Slot, float]:
    """What each of an assignment's items is worth. Refuses a weight that names none of them."""
    known = {name for slot in slots for name in slot.names + slot.groups}
    for name in weights:
        if name not in known | {"code", "answers", WRITTEN}:
            raise InputError(
                f"{course.root / 'course.toml'}: `weights` names `{name}`, "
                "which is not in this assignment.",
                "Use code, answers, written, a topic, a function, a problem's number or a label.",
            )
    return {slot: slot.worth(weights) for slot in slots}
