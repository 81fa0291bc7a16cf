"""What is found when work seems to be copied."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Likeness:
    """One way in which a student's work is like a classmate's, or like the reference solution."""

    kind: Literal["code", "comments", "choices", "reference", "numbers"]
    student: str
    other: str  # empty for the reference solution
    # What to show side by side, as the student's and the other's: indexes into the spans of
    # their listings, or for `numbers` the index of an item. The reference's is its own span.
    places: tuple[tuple[int, int], ...]
