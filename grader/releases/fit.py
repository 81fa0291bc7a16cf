"""Telling which sheet some answers were worked on, by how many of them are right on it."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress

from grader.errors import InputError
from grader.problems.answer_file import AnswerFile
from grader.problems.closeness import agree
from grader.problems.part_marks import read_part
from grader.problems.typed import Unreadable
from grader.releases.problem_set import ProblemSet

_OPTION_WEIGHT = 1 / 3  # beside a number's 1, since a letter is often right by chance
_LONGEST_ID = 12
_ENOUGH_STUDENTS = 30  # to tell how many digits a class's IDs have

# The weight of each right answer, by its label, after a student's ID where several are judged.
Fit = dict[str, float]


def fit(problems: ProblemSet, student: str, file: AnswerFile) -> Fit:
    """The answers that are right on this student's sheet."""
    return {label: weight for label, weight, right in _verdicts(problems, student, file) if right}


def fits_far_better(other: Fit, own: Fit, by_chance: float = 1) -> bool:
    """Whether the answers must be for the other sheet. Those that fit both show nothing."""
    gained = sum(other[name] for name in other.keys() - own.keys())
    lost = sum(own[name] for name in own.keys() - other.keys())
    return gained > 2 * lost + by_chance


def respelled_ids(problems: ProblemSet, files: Mapping[str, AnswerFile]) -> dict[str, str]:
    """The IDs whose sheets were made with another number of leading zeros, and how they were spelt.

    A spreadsheet drops the zeros of a whole column, so `files` are judged together.
    """
    own = {one: list(_verdicts(problems, one, files[one])) for one in files if one.isdecimal()}
    best, most_gained = {}, 0.0
    for width in range(1, _LONGEST_ID + 1):
        spelt = {one: one.lstrip("0").zfill(width) for one in own}
        spelt = {one: other for one, other in spelt.items() if other not in files}
        changed = [one for one in spelt if own[one]]
        sample = changed[:_ENOUGH_STUDENTS]
        typed = {f"{one} {label}": (w, right) for one in sample for label, w, right in own[one]}
        before = {name: weight for name, (weight, right) in typed.items() if right}
        weights = [weight for weight, _right in typed.values()]
        if 3 * sum(before.values()) >= 2 * sum(weights):  # that many are not right by chance
            continue
        after = {
            f"{one} {label}": weight
            for one in sample
            for label, weight in fit(problems, spelt[one], files[one]).items()
        }
        gained = (sum(after.values()) - sum(before.values())) * len(changed) / len(sample)
        if gained > most_gained and fits_far_better(after, before, max(1, math.hypot(*weights))):
            best, most_gained = spelt, gained
    return best


def _verdicts(
    problems: ProblemSet, student: str, file: AnswerFile
) -> Iterator[tuple[str, float, bool]]:
    """The label and weight of each readable answer, and whether it is this sheet's key."""
    for frozen in problems.release.problems:
        index = problems.release.pick(frozen, student)
        with suppress(InputError):  # its template may have changed or gone since
            for part in problems.question(frozen, index, problems.course.languages[0]).parts:
                for text in file.typed(part.label)[:1]:
                    with suppress(Unreadable):
                        right = agree(read_part(part, text), part.answer, part.tolerance)
                        yield part.label, _OPTION_WEIGHT if part.options else 1, right
