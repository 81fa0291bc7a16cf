"""Noticing answers that were worked on other numbers than the student's own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from grader.problems.closeness import agree
from grader.problems.following import Earlier
from grader.problems.part_marks import Mark
from grader.records.questions import Answer, Question

# Another variant's keys suggest copying only if an honest slip hits them less often than this.
_BY_CHANCE = 0.25
_SMALLEST_POOL = 8  # from which that chance can be judged
_MOST_PROBLEMS = 5  # whose pools are searched for the keys of a whole sheet

Pool = Callable[[Question], Iterable[Question]]  # gives a problem on its other variants


class Marked(NamedTuple):
    """One readable answer, with its verdict."""

    question: Question
    answer: Earlier
    mark: Mark

    @property
    def is_explained(self) -> bool:
        """Whether the student's own numbers account for it: it is right, or a known mistake."""
        return self.answer.is_right or bool(self.mark.mistake)


def follows_other_numbers(marked: Sequence[Marked], pool: Pool) -> bool:
    """Whether follow-through credit, on the whole sheet or in one problem, comes from copying."""
    numbers = [one for one in marked if not one.answer.part.options]
    followed = {
        one.question.number for one in marked if one.mark.earned and not one.answer.is_right
    }
    # A student who slips on their own sheet still gets over a quarter of its numbers right.
    if len(followed) > 1 and 4 * sum(one.is_explained for one in numbers) <= len(numbers):
        return True
    problems = (_Slips(parts, pool) for parts in _by_problem(numbers))
    return any(one.are_copied for one in problems if one.question.number in followed)


def fits_other_variants(marked: Sequence[Marked], pool: Pool) -> bool:
    """Whether most answers are wrong, and yet problem after problem is right on other numbers."""
    numbers = [one for one in marked if not one.answer.part.options]
    if 2 * sum(one.is_explained for one in numbers) > len(numbers):
        return False
    problems = (_Slips(parts, pool) for parts in _by_problem(numbers))
    tried = list(islice((one for one in problems if one.parts), _MOST_PROBLEMS))
    fitting = [one for one in tried if one.are_other_keys]
    return len(fitting) >= max(2, len(tried) - 1) and any(one.are_copied for one in fitting)


def _by_problem(marked: Sequence[Marked]) -> Iterator[list[Marked]]:
    return (list(parts) for _number, parts in groupby(marked, lambda one: one.question.number))


class _Slips:
    """The wrong answers to one problem that the student's own numbers do not account for."""

    def __init__(self, marked: Sequence[Marked], pool: Pool) -> None:
        self.question, self._pool = marked[0].question, pool
        self.parts = [m.answer.part for m in marked if not (m.is_explained or m.mark.earned)]
        self._typed = {one.answer.part.label: one.answer.typed for one in marked}

    @cached_property
    def are_other_keys(self) -> bool:
        """Whether they are all right on some one other variant."""
        return bool(self.parts) and any(self._alike(self._typed, theirs) for theirs in self._keys)

    @property
    def are_copied(self) -> bool:
        """Whether they are the keys of another variant, as an honest slip's seldom would be.

        A misread number gives the keys of a fresh draw. How often those are in the pool is seen
        from how many of the pool's own variants have the same keys as another.
        """
        if not self.are_other_keys or len(self._keys) < _SMALLEST_POOL:
            return False
        twins = sum(
            any(self._alike(ours, theirs) for theirs in self._keys if theirs is not ours)
            for ours in self._keys
        )
        return twins <= _BY_CHANCE * len(self._keys)

    @cached_property
    def _keys(self) -> list[dict[str, Answer]]:
        return [{p.label: p.answer for p in one.parts} for one in self._pool(self.question)]

    def _alike(self, ours: Mapping[str, Answer], theirs: Mapping[str, Answer]) -> bool:
        return all(agree(ours[p.label], theirs[p.label], p.tolerance) for p in self.parts)
