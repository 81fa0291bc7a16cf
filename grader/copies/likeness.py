"""What is found when work seems to be copied."""

from dataclasses import dataclass
from typing import Literal

_SENTENCES = {
    "code": "{student} and {other} share unusual code.",
    "comments": "{student} and {other} share unusual comments.",
    "choices": "{student} and {other} wrote every function alike, apart from names and comments.",
    "reference": "{student} has the reference solution, name for name.",
    "numbers": "Wrong answers of {student} are right for the numbers of {other}.",
}


@dataclass(frozen=True)
class Likeness:
    """One way in which a student's work is like a classmate's, or like the reference solution."""

    kind: Literal["code", "comments", "choices", "reference", "numbers"]
    student: str
    other: str  # empty for the reference solution
    # What to show side by side, as the student's and the other's: indexes into the spans of
    # their listings, or for `numbers` the index of an item. The reference's is its own span.
    places: tuple[tuple[int, int], ...]

    @property
    def students(self) -> list[str]:
        """The one or two students whom it concerns."""
        return [self.student, self.other] if self.other else [self.student]

    @property
    def sentence(self) -> str:
        """What was found, in words for the instructor."""
        return _SENTENCES[self.kind].format(student=self.student, other=self.other)
