"""What to say about a wrong number that no known mistake explains.

A slip is a range for each entry, so the practice page can test for it with no logic of its own.
No sentence holds the key or the size of a factor.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.i18n import _
from grader.problems.closeness import allowed_error, entries
from grader.records.questions import Answer, Part, Question

Range = tuple[float, float]
_ANYTHING: Range = (-1e308, 1e308)  # JSON has no infinity
_FACTORS = (2, 3, 4, 10, 100)
_BETWEEN_BASES = (math.log(2), math.log(10), math.log2(10))
# A multiple of the key that is within this many tolerances of 0 would match by chance.
_NEAR_ZERO = 10


class Slip(NamedTuple):
    """The answers that one kind of slip leads to, and what to tell the student."""

    ranges: list[Range]
    explanation: str

    def fits(self, given: Answer) -> bool:
        """Whether each entry of the answer is in its range."""
        pairs = zip(entries(given), self.ranges, strict=True)
        return all(low <= value <= high for value, (low, high) in pairs)


def around(values: Sequence[float], tolerance: float) -> list[Range]:
    """The range in which an entry agrees with each of these values."""
    return [(x - allowed_error(x, tolerance), x + allowed_error(x, tolerance)) for x in values]


def slips(question: Question, part: Part, target: Answer) -> Iterator[Slip]:
    """The ways of missing `target`, the most specific first. Test only a wrong answer with them."""
    key, tolerance = entries(target), part.tolerance

    def scaled(factors: Sequence[float], explanation: str) -> Iterator[Slip]:
        for factor in (*factors, *(1 / factor for factor in factors)):
            values = [factor * entry for entry in key]
            if max(map(abs, values)) > _NEAR_ZERO * tolerance:
                yield Slip(around(values, tolerance), explanation)

    yield Slip(around([-entry for entry in key], tolerance), _("Check the sign."))
    for order in _other_orders(len(key)):
        swapped = _("These are the right numbers in another order.")
        yield Slip(around([key[index] for index in order], tolerance), swapped)
    if re.search(r"(?<![a-z])(log|ln)(?![a-z])", question.statement + question.solution):
        yield from scaled(_BETWEEN_BASES, _("Another base of logarithm gives this. Check yours."))
    yield from scaled(_FACTORS, _("It is off by a simple factor. Look for one lost or added."))
    right = around(key, tolerance)
    for index in range(len(key)) if len(key) > 1 else ():
        [negated] = around([-key[index]], tolerance)
        for entry, explanation in (
            (negated, _("Check the sign of entry {number}. The rest is right.", number=index + 1)),
            (_ANYTHING, _("Only entry {number} is wrong.", number=index + 1)),
        ):
            yield Slip([*right[:index], entry, *right[index + 1 :]], explanation)


def _other_orders(count: int) -> Iterator[Sequence[int]]:
    """Two entries swapped, the list begun elsewhere or reversed, and a matrix by columns."""
    order = range(count)
    for first, second in combinations(order, 2):
        yield [{first: second, second: first}.get(index, index) for index in order]
    for step in order[1:] if count > 2 else ():
        yield [*order[step:], *order[:step]]
        yield sorted(order, key=lambda index: index % step) if step > 1 else order[::-1]
