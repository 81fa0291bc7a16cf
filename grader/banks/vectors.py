"""A vector asked as one number, for an LMS whose numeric question has one box."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from grader.banks.bank import to_decimal
from grader.course.decorators import FINEST_TOLERANCE
from grader.problems.numbers import linear
from grader.records.questions import Part


@dataclass(frozen=True)
class WeightedSum:
    """A weighted sum of a vector's entries, with its right value and its tolerance."""

    weights: tuple[int, ...]
    key: Decimal
    tolerance: Decimal

    @property
    def entries(self) -> list[str]:
        """The LaTeX names of the vector's entries: e_{1}, e_{2} and so on."""
        return [f"e_{{{place}}}" for place in range(1, len(self.weights) + 1)]

    @property
    def formula(self) -> str:
        """The sum in LaTeX."""
        return linear(self.weights, self.entries)


def weighted_sum(part: Part) -> WeightedSum | None:
    """Return the simplest weighted sum that tests a vector answer, or None if none tried does.

    The sum depends on every entry and on their order. Neither the zero vector nor a known mistake
    may give the right value.
    """
    key = np.atleast_1d(part.answer)
    wrong = [np.zeros(key.shape), *(np.atleast_1d(mistake.value) for mistake in part.mistakes)]
    counting = np.arange(1, key.size + 1)
    doubling = 2 ** (counting - 1)  # with these weights, vectors of labels all have different sums
    for weights in (doubling, doubling[::-1], counting, 2 * counting - 1, counting**2):
        # Entries that were rounded as asked may all be off in the same direction.
        is_exact = part.places is None and part.tolerance == FINEST_TOLERANCE
        tolerance = to_decimal(part.tolerance) * (1 if is_exact else int(weights.sum()))
        gaps = [abs(weights @ (other - key)) for other in wrong if other.shape == key.shape]
        if min(gaps) > 2 * float(tolerance):
            total = sum(int(w) * to_decimal(entry) for w, entry in zip(weights, key, strict=True))
            return WeightedSum(tuple(weights.tolist()), Decimal(total), tolerance)
    return None
