"""Telling which sheet some answers were worked on, by how many of them are right on it."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from typing import NamedTuple

from grader.errors import InputError
from grader.problems.answer_file import AnswerFile
from grader.problems.closeness import agree
from grader.problems.part_marks import read_part
from grader.problems.typed import Unreadable
from grader.records.questions import Part
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem

_OPTION_WEIGHT = 1 / 3  # a number weighs 1, but a letter is often right by chance
_LONGEST_ID = 12
_ENOUGH_STUDENTS = 30  # whose answers are tried, to find how many digits the IDs have
_ENOUGH_BITS = 8  # of evidence: one sheet in 256 would fit as well by chance
_BITS_OF_MISFIT = 2  # taken off for a problem in which nothing fits


class Fit(NamedTuple):
    """Which answers are right on a sheet, and which are wrong, each with its weight."""

    right: dict[tuple[str, str], float]  # by the student's own ID and the part's label
    wrong: dict[tuple[str, str], float]

    def far_exceeds(self, own: "Fit") -> bool:
        """Whether the answers must be for this sheet. Those right on both are ignored."""
        gained = sum(self.right[one] for one in self.right.keys() - own.right.keys())
        lost = sum(own.right[one] for one in own.right.keys() - self.right.keys())
        return gained > 2 * lost + 1

    @property
    def total(self) -> float:
        """The weight of the right answers."""
        return sum(self.right.values())


def fit(problems: ProblemSet, files: Mapping[str, AnswerFile], sheets: Mapping[str, str]) -> Fit:
    """How some students' answers fit. `sheets` gives each the ID whose sheet is tried."""
    found = Fit({}, {})
    for (student, sheet), frozen in product(sheets.items(), problems.release.problems):
        index = problems.release.pick(frozen, sheet)
        for part, is_right in _right_or_wrong(problems, frozen, index, files[student]):
            weights = found.right if is_right else found.wrong
            weights[student, part.label] = _OPTION_WEIGHT if part.options else 1
    return found


def respelled_ids(problems: ProblemSet, files: Mapping[str, AnswerFile]) -> dict[str, str]:
    """The IDs whose sheets were made with another number of leading zeros, and how they were spelt.

    A spreadsheet drops the zeros of a whole column, so `files` are judged together.
    """
    best, most_gained = {}, 0.0
    own_fit = cache(lambda students: fit(problems, files, {one: one for one in students}))
    for width in range(1, _LONGEST_ID + 1):
        spelt = {one: one.lstrip("0").zfill(width) for one in files if one.isdecimal()}
        spelt = {one: other for one, other in spelt.items() if other not in files}
        answered = [one for one in spelt if files[one].labels]
        sample = {one: spelt[one] for one in answered[:_ENOUGH_STUDENTS]}
        own = own_fit(tuple(sample))
        if own.total >= sum(own.wrong.values()):  # that many are not right by chance
            continue
        other = fit(problems, files, sample)
        gained = (other.total - own.total) * len(answered) / len(sample)
        if gained > most_gained and other.far_exceeds(own):
            bits = sum(sum(_evidence(problems, files[one], spelt[one])) for one in sample)
            if bits >= _ENOUGH_BITS:  # in small pools, a copy may fit one of the many spellings
                best, most_gained = spelt, gained
    return best


def _evidence(problems: ProblemSet, file: AnswerFile, sheet: str) -> Iterator[float]:
    """For each problem that is answered, in bits: how few of its variants fit as well as this."""
    for frozen in problems.release.problems:
        pool = [
            {part.label for part, right in _right_or_wrong(problems, frozen, index, file) if right}
            for index in range(len(frozen.variants))
        ]
        if right := pool[problems.release.pick(frozen, sheet)]:
            yield math.log2(len(pool) / sum(right <= other for other in pool))
        elif any(map(file.typed, frozen.labels.values())):
            yield -_BITS_OF_MISFIT


def _right_or_wrong(
    problems: ProblemSet, frozen: FrozenProblem, index: int, file: AnswerFile
) -> Iterator[tuple[Part, bool]]:
    """Each part that has a readable answer, and whether that is its key on this variant."""
    with suppress(InputError):  # its template may have changed or gone since
        for part in problems.question(frozen, index, problems.course.languages[0]).parts:
            for text in file.typed(part.label)[:1]:
                with suppress(Unreadable):
                    yield part, agree(read_part(part, text), part.answer, part.tolerance)
