"""Follow-through: what a part comes to on a student's own earlier answers."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from grader.problems.closeness import agree, entries
from grader.records.questions import Answer, Part, WrongAnswer

# An earlier answer this many times its key earns no follow-through: it outweighs the problem's
# other numbers, and a formula that counts up to it might never end.
_FAR_OFF = 1000
_NEAR_ZERO = 4  # tolerances, as for a drawn key


@dataclass(frozen=True)
class Earlier:
    """A student's readable answer to an earlier part."""

    part: Part
    typed: Answer
    unrounded: Answer  # the exact value that it was matched with, or else as typed

    @property
    def is_right(self) -> bool:
        """Whether the answer agrees with the key."""
        return agree(self.typed, self.part.answer, self.part.tolerance)


@dataclass(frozen=True)
class FollowThrough:
    """A part's answer and known wrong answers, worked from a student's earlier answers."""

    answer: Answer
    mistakes: list[WrongAnswer]
    trivial: bool  # the answer can be reached without the part's method


def follow_through(part: Part, earlier: Mapping[str, Earlier]) -> Iterator[FollowThrough]:
    """Rework a part from the student's earlier answers: as typed, and then before rounding."""
    used = {name: earlier[name] for name in part.uses if name in earlier}
    if any(
        _largest_entry(own.typed) > _FAR_OFF * max(1, _largest_entry(own.part.answer))
        for own in used.values()
    ):
        return
    # The keys themselves lead to the part's own key, so they need no trying.
    tried = [{name: own.part.answer for name, own in used.items()}]
    for values in (
        {name: own.typed for name, own in used.items()},
        {name: own.unrounded for name, own in used.items()},
    ):
        if values not in tried and part.follow and (followed := part.follow(values)):
            answer, mistakes = followed
            # One wrong formula among many may agree by chance; the student still earns it.
            alike = [agree(known.value, answer, part.tolerance) for known in mistakes]
            ambiguous = any(alike) and 2 * sum(alike) >= len(alike)
            yield FollowThrough(answer, mistakes, ambiguous or _trivial(part, used, values, answer))
        tried.append(values)


def _trivial(
    part: Part, used: Mapping[str, Earlier], values: Mapping[str, Answer], answer: Answer
) -> bool:
    """Whether wrong earlier answers let a student write this one down without its method."""
    wrong = {name: own for name, own in used.items() if not own.is_right}
    if not wrong:
        return False
    for name, own in wrong.items():
        # A 0 wipes out a formula, and a lone 1 drops out of a product.
        *others, largest = sorted(map(abs, entries(own.typed)))
        near = own.part.tolerance
        unit = abs(largest - 1) <= near and max(others, default=0) <= near
        if largest <= near or (unit and _is_factor(part, values, name)):
            return True
    if part.options:  # every option has become true
        return isinstance(answer, tuple) and len(answer) == len(part.options)
    if _largest_entry(answer) <= _NEAR_ZERO * part.tolerance:
        return True
    for own in wrong.values():  # the earlier answer merely copied down
        if agree(answer, own.typed, part.tolerance) and part.answer != own.part.answer:
            return True
    keys = {name: own.part.answer for name, own in used.items()}
    saturated_anyway = _is_saturated(part, keys, wrong, part.answer)
    return _is_saturated(part, values, wrong, answer) and not saturated_anyway


def _is_factor(part: Part, values: Mapping[str, Answer], name: str) -> bool:
    """Whether the part only multiplies or divides by this value, so that a 1 there drops out."""
    found = [_rescaled(part, values, [name], factor) for factor in (1, 2, 4)]
    rows = [() if answer is None else entries(answer) for answer in found]
    return all(rows) and all(
        math.isclose(once * four_times, twice * twice, rel_tol=1e-6)
        for once, twice, four_times in zip(*rows, strict=False)
    )


def _is_saturated(
    part: Part, values: Mapping[str, Answer], names: Collection[str], answer: Answer
) -> bool:
    """Whether the answer has stopped depending on these values, as a saturated function does."""
    doubled = _rescaled(part, values, names, 2)
    return doubled is not None and agree(doubled, answer, part.tolerance)


def _rescaled(
    part: Part, values: Mapping[str, Answer], names: Collection[str], factor: float
) -> Answer | None:
    """What the part comes to with the named values multiplied."""
    changed = dict(values)
    for name in names:
        scaled = tuple(factor * entry for entry in entries(values[name]))
        changed[name] = scaled if isinstance(values[name], tuple) else scaled[0]
    followed = part.follow(changed) if part.follow else None
    return followed[0] if followed else None


def _largest_entry(answer: Answer) -> float:
    return max(map(abs, entries(answer)))
