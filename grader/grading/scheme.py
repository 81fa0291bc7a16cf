"""An assignment's items by the names that an instructor uses, and what each is worth."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.errors import InputError
from grader.gradebook.adjustments import Override
from grader.gradebook.results import ScoredItem, points
from grader.problems.problem import load_problem
from grader.records.results import Item, Outcome
from grader.records.submission import canonical_id
from grader.records.topic import Topic
from grader.releases.release import Release


@dataclass(frozen=True)
class _Slot:
    names: tuple[str, ...]  # names for this item alone
    groups: tuple[str, ...]  # names that it shares with other items
    points: float


class Scheme:
    """The points and weight of each item of an assignment."""

    def __init__(
        self,
        course: Course,
        topics: Sequence[Topic],
        release: Release | None,
        weights: Mapping[str, float],
    ) -> None:
        self._slots = {
            (topic.name, e.name): _Slot(
                (f"{topic.name}.{e.name}", e.name), ("code", topic.name), e.points
            )
            for topic in topics
            for e in topic.exercises
        }
        for frozen in release.problems if release else ():
            problem = load_problem(course, frozen.topic, frozen.name)
            worth = frozen.parts | {part.name: part.tag.points for part in problem.parts}
            groups = ("answers", frozen.topic, str(frozen.number))
            for part, label in frozen.labels.items():
                self._slots[frozen.topic, label] = _Slot((label,), groups, worth[part])
        known = {name for slot in self._slots.values() for name in slot.names + slot.groups}
        for name in weights:
            if name not in known | {"code", "answers"}:
                raise InputError(
                    f"{course.root / 'course.toml'}: `weights` names `{name}`, "
                    "which is not in this assignment.",
                    "Use code, answers, a topic, a function, a problem's number or a part's label.",
                )
        self._weights = {
            key: math.prod(weights.get(name, 1) for name in {*slot.names, *slot.groups})
            for key, slot in self._slots.items()
        }
        self.worth = {key: slot.points * self._weights[key] for key, slot in self._slots.items()}

    def check(self, path: Path, overrides: Sequence[Override]) -> None:
        """Refuse, before any grading, an override that could not be applied as written."""
        seen = set()
        for override in overrides:
            keys = self._keys_named(override.item) if override.item else list(self._slots)
            what = f"{override.student}'s {override.item or 'total'}"
            if override.item and len(keys) != 1:
                names = ", ".join(slot.names[0] for slot in self._slots.values())
                raise InputError(
                    f"{path}: `{override.item}` is not one item of this assignment.",
                    f"Its items are: {names}.",
                )
            maximum = sum(self.worth[key] for key in keys)
            if override.score > maximum + 0.005:
                raise InputError(
                    f"{path}: {what} is set to {points(override.score)}, "
                    f"but is out of {points(maximum)}.",
                    "Give the score in the points of grades.csv.",
                )
            target = (canonical_id(override.student), keys[0] if override.item else None)
            if target in seen:
                raise InputError(f"{path}: {what} is overridden twice.", "Keep one of the two.")
            seen.add(target)

    def score(self, item: Item, overrides: Sequence[Override]) -> ScoredItem:
        """Apply the item's weight and any override of it."""
        key = (item.topic, item.name)
        weight = self._weights[key]
        score = None if item.outcome is Outcome.GRADER_ERROR else round(item.score * weight, 6)
        fields: dict[str, Any] = vars(item) | {
            "score": score,
            "max_score": round(item.max_score * weight, 6),
        }
        for override in overrides:
            if override.item and self._keys_named(override.item) == [key]:
                fields |= {"score": override.score, "override": override.reason}
        return ScoredItem(**fields)

    def _keys_named(self, name: str) -> list[tuple[str, str]]:
        return [
            key
            for key, slot in self._slots.items()
            if name.casefold() in map(str.casefold, slot.names)
        ]
