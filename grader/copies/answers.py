"""Finds students whose wrong answers are the right ones for a classmate's numbers."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.copies.likeness import Likeness
from grader.errors import CourseError
from grader.gradebook.results import StudentResult
from grader.problems.closeness import agree, entries
from grader.problems.part_marks import read_part
from grader.problems.typed import Unreadable
from grader.records.questions import Answer, Part
from grader.records.results import Outcome
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem

# Evidence is counted in bits: 10 bits is what happens by chance once in about a thousand times.
_SPARE_BITS = 10  # needed on top of the bits that single out one student of the class
_BITS_OF_FURTHER_ENTRY = 1.5  # for each further number of the same problem that fits
_BITS_OF_LONG_NUMBER = 2.5  # if a number that fits has three or more significant digits
_BITS_OF_MISFIT = 2  # taken off for each wrong problem that does not fit that classmate's keys
_MOST_NAMED = 3  # if more classmates fit equally well, none is named


def answer_likenesses(
    problems: ProblemSet, students: Sequence[StudentResult], language: str
) -> Iterator[Likeness]:
    """Each student whose wrong numbers fit one classmate's sheet too well for chance."""
    pools = []
    for frozen in problems.release.problems:
        with suppress(CourseError):  # its items are grader errors
            pools.append(_Pool(problems, frozen, students, language))
    needed = math.log2(len(students) or 1) + _SPARE_BITS
    for student in students:
        wrong = {
            item.name: (index, item.detail)
            for index, item in enumerate(student.items)
            if item.kind == "answer" and item.outcome is Outcome.WRONG and not item.mistake
        }
        fits = [(pool, fit) for pool in pools if (fit := pool.fit(wrong)) is not None]
        if sum(max(variants.values(), default=0) for _pool, variants in fits) < needed:
            continue
        bits: dict[str, float] = defaultdict(float)
        labels: dict[str, list[str]] = defaultdict(list)
        for pool, variants in fits:
            for variant, amount in variants.items():
                for other in pool.students[variant]:
                    bits[other] += amount + _BITS_OF_MISFIT
                    labels[other] += [part.label for part in pool.keys[variant]]
        bits.pop(student.id, None)
        most = max([needed + _BITS_OF_MISFIT * len(fits), *bits.values()])
        best = [other for other, amount in bits.items() if amount >= most]
        for other in best if len(best) <= _MOST_NAMED else ():
            items = [wrong[label][0] for label in labels[other] if label in wrong]
            yield Likeness("numbers", student.id, other, tuple(zip(items, items, strict=True)))


class _Pool:
    """The variants of one problem that the class was given, with who had each."""

    def __init__(
        self,
        problems: ProblemSet,
        frozen: FrozenProblem,
        students: Sequence[StudentResult],
        language: str,
    ) -> None:
        self.students: dict[int, list[str]] = defaultdict(list)
        for student in students:
            self.students[problems.release.pick(frozen, student.variant_id)].append(student.id)
        self.keys: dict[int, list[Part]] = {
            index: [p for p in problems.question(frozen, index, language).parts if not p.options]
            for index in self.students
        }

    def fit(self, wrong: dict[str, tuple[int, str]]) -> dict[int, float] | None:
        """The bits of evidence for each variant that fits. None if no number here is wrong."""
        typed: dict[int, Answer] = {}
        for position, part in enumerate(next(iter(self.keys.values()), ())):
            if part.label in wrong:
                with suppress(Unreadable):
                    typed[position] = read_part(part, wrong[part.label][1])
        if not typed:
            return None
        matched = {}
        for index, parts in self.keys.items():
            right = [a for n, a in typed.items() if agree(a, parts[n].answer, parts[n].tolerance)]
            if 2 * len(right) > len(typed):
                matched[index] = [entry for answer in right for entry in entries(answer)]
        return {
            index: math.log2(len(self.keys) / len(matched))
            + _BITS_OF_FURTHER_ENTRY * (len(set(map(abs, numbers))) - 1)
            + _BITS_OF_LONG_NUMBER * any(float(f"{n:.2g}") != n for n in numbers)
            for index, numbers in matched.items()
        }
