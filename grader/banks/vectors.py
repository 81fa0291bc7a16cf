"""A vector asked as one number, for an LMS whose numeric question has one box."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from grader.banks.bank import exact
from grader.course.decorators import FINEST_TOLERANCE
from grader.problems.numbers import linear
from grader.records.questions import Part


@dataclass(frozen=True)
class WeightedSum:
    weights: tuple[int, ...]
    key: Decimal
    tolerance: Decimal

    @property
    def entries(self) -> list[str]:
        return [f"e_{{{place}}}" for place in range(1, len(self.weights) + 1)]

    @property
    def formula(self) -> str:
        return linear(self.weights, self.entries)


def weighted_sum(part: Part) -> WeightedSum | None:
    """The simplest sum that every entry, and their order, bears on, and that neither 0 nor a
    known mistake gets right. None if there is no such sum among those tried."""
    key = np.atleast_1d(part.answer)
    wrong = [np.zeros(key.shape), *(np.atleast_1d(mistake.value) for mistake in part.mistakes)]
    counting = np.arange(1, key.size + 1)
    doubling = 2 ** (counting - 1)  # under these, no two vectors of labels have the same sum
    for weights in (doubling, doubling[::-1], counting, 2 * counting - 1, counting**2):
        # Entries that were rounded as asked may all be off in the same direction.
        is_exact = part.places is None and part.tolerance == FINEST_TOLERANCE
        tolerance = exact(part.tolerance) * (1 if is_exact else int(weights.sum()))
        gaps = [abs(weights @ (other - key)) for other in wrong if other.shape == key.shape]
        if min(gaps) > 2 * float(tolerance):
            total = sum(int(w) * exact(entry) for w, entry in zip(weights, key, strict=True))
            return WeightedSum(tuple(weights.tolist()), Decimal(total), tolerance)
    return None
