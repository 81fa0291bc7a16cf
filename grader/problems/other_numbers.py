"""Noticing follow-through credit that was earned by copying, rather than after a slip."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from grader.problems.closeness import agree
from grader.problems.following import Earlier
from grader.problems.part_marks import Mark
from grader.records.questions import Answer, Question

# Another variant's keys suggest copying only if an honest slip hits them less often than this.
_BY_CHANCE = 0.25
_SMALLEST_POOL = 8  # from which that chance can be judged


class Marked(NamedTuple):
    """One readable answer, with its verdict."""

    question: Question
    answer: Earlier
    mark: Mark

    @property
    def is_explained(self) -> bool:
        """Whether the student's own numbers account for it: it is right, or a known mistake."""
        return self.answer.is_right or bool(self.mark.mistake)


def follows_other_numbers(
    marked: Sequence[Marked], pool: Callable[[Question], Iterable[Question]]
) -> bool:
    """Whether the sheet as a whole, or any one problem, seems to be worked on other numbers."""
    numbers = [one for one in marked if not one.answer.part.options]
    followed = {
        one.question.number for one in marked if one.mark.earned and not one.answer.is_right
    }
    # A student who slips on their own sheet still gets over a quarter of its numbers right.
    if len(followed) > 1 and 4 * sum(one.is_explained for one in numbers) <= len(numbers):
        return True
    problems = groupby(numbers, key=lambda one: one.question.number)
    return any(_is_copied(list(parts), pool) for number, parts in problems if number in followed)


def _is_copied(parts: Sequence[Marked], pool: Callable[[Question], Iterable[Question]]) -> bool:
    """Whether one problem's answers are the keys of another variant, as a slip's seldom are.

    A misread number gives the keys of a fresh draw. How often those are in the pool is seen from
    how many of the pool's own variants have the same keys as another.
    """
    slips = [one.answer.part for one in parts if not (one.is_explained or one.mark.earned)]
    if not slips:
        return False
    keys = [{part.label: part.answer for part in one.parts} for one in pool(parts[0].question)]

    def alike(ours: Mapping[str, Answer], theirs: Mapping[str, Answer]) -> bool:
        return all(agree(ours[p.label], theirs[p.label], p.tolerance) for p in slips)

    typed = {one.answer.part.label: one.answer.typed for one in parts}
    if len(keys) < _SMALLEST_POOL or not any(alike(typed, theirs) for theirs in keys):
        return False
    twins = sum(any(alike(ours, theirs) for theirs in keys if theirs is not ours) for ours in keys)
    return twins <= _BY_CHANCE * len(keys)
