"""Turning an item's result into its score, by its weighted points and any override."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.gradebook.adjustments import Override
from grader.gradebook.results import ROUNDING, ScoredItem, points
from grader.records.results import Item, Outcome
from grader.records.submission import canonical_id
from grader.releases.points import Slot


class Scheme:
    """The items of an assignment, and what each is worth."""

    def __init__(self, worth: Mapping[Slot, float]) -> None:
        self.worth = worth
        self._slots = {(slot.topic, slot.name): slot for slot in worth}

    def check(self, path: Path, overrides: Sequence[Override]) -> None:
        """Refuse, before any grading, an override that could not be applied as written."""
        seen = set()
        for override in overrides:
            slots = self.named(override.item) if override.item else list(self.worth)
            what = f"{override.student}'s {override.item or 'total'}"
            if override.item and len(slots) != 1:
                names = ", ".join(slot.names[0] for slot in self.worth)
                raise InputError(
                    f"{path}: `{override.item}` is not one item of this assignment.",
                    f"Its items are: {names}.",
                )
            maximum = sum(self.worth[slot] for slot in slots)
            if override.score > maximum + ROUNDING:
                raise InputError(
                    f"{path}: {what} is set to {points(override.score)}, "
                    f"but is out of {points(maximum)}.",
                    "Give the score in the points of grades.csv.",
                )
            target = (canonical_id(override.student), slots[0] if override.item else None)
            if target in seen:
                raise InputError(f"{path}: {what} is overridden twice.", "Keep one of the two.")
            seen.add(target)

    def score(self, item: Item, overrides: Sequence[Override]) -> ScoredItem:
        """Give the item its share of its weighted points, unless an override sets its score."""
        slot = self._slots[item.topic, item.name]
        share = item.score / item.max_score if item.max_score else 0.0
        unscored = item.outcome in (Outcome.GRADER_ERROR, Outcome.UNMARKED)
        fields: dict[str, Any] = vars(item) | {
            "score": None if unscored else round(float(share * self.worth[slot]), 6),
            "max_score": float(self.worth[slot]),
        }
        for override in overrides:
            if override.item and self.named(override.item) == [slot]:
                fields |= {"score": override.score, "override": override.reason}
                fields["comment"] = override.comment
        return ScoredItem(**fields)

    def named(self, name: str) -> list[Slot]:
        """The items that have this name, in whatever case."""
        return [slot for slot in self.worth if name.casefold() in map(str.casefold, slot.names)]
