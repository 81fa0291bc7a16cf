"""The terminal's marking, worked out ahead as plain data, since the practice page has no Python."""

from collections.abc import Iterator
from typing import Any

from grader.course.decorators import MAX_PLACES
from grader.problems.closeness import agree, allowed_error, entries
from grader.problems.numbers import fixed
from grader.problems.part_marks import NEAR_MISS, mark_part
from grader.problems.slips import Slip, around, slips
from grader.records.questions import Answer, Part, Question


def marking_data(question: Question, part: Part) -> dict[str, Any]:
    """A part's key, its explained wrong answers, and how it follows from the earlier parts."""
    key = entries(part.answer)
    return {
        "values": key,
        "tolerances": [allowed_error(entry, part.tolerance) for entry in key],
        "slips": [] if part.options else list(_explained(question, part)),
        "nudges": list(_nudges(question, part)),
    }


def if_picked(question: Question, part: Part, letter: str) -> str:
    """What the student is told who picks this option alone."""
    picked = (letter,) if part.kind == "choices" else letter
    return mark_part(question, part, picked, {}).explanation


def _explained(question: Question, part: Part) -> Iterator[Slip]:
    """The wrong answers that have an explanation, in the order that `mark_part` tries them."""

    def near(answer: Answer, tolerance: float, example: Answer) -> Slip:
        explanation = mark_part(question, part, example, {}).explanation
        return Slip(around(entries(answer), tolerance), explanation)

    key = entries(part.answer)
    for known in part.mistakes:
        yield near(known.value, part.tolerance, known.value)
    for places in range(MAX_PLACES):
        rough = tuple(float(fixed(entry, places)) for entry in key)
        if not agree(rough, key, part.tolerance):
            yield near(rough, 0, rough)
    if part.places:
        # An example of a near miss, with too many digits to be a coarse rounding.
        close = tuple(entry + 1.2345 * part.tolerance for entry in key)
        yield near(key, NEAR_MISS * part.tolerance, close)
    yield from slips(question, part, part.answer)


def _nudges(question: Question, part: Part) -> Iterator[dict[str, Any]]:
    """What the part comes to when one entry of an earlier answer is a tolerance too high or low.

    A quiz carries only right answers forward, and those are so near their keys that the page can
    interpolate between these values.
    """
    keys = {other.name: other.answer for other in question.parts if other.name in part.uses}
    for index, other in enumerate(question.parts):
        key = entries(other.answer) if other.name in keys else ()
        for entry in range(len(key)):
            ends = []
            for step in (other.tolerance, -other.tolerance):
                moved = tuple(x + step * (i == entry) for i, x in enumerate(key))
                given = keys | {other.name: moved if other.kind == "vector" else moved[0]}
                followed = part.follow(given) if part.follow else None
                answer = followed[0] if followed else part.answer
                ends.append(list(answer) if isinstance(answer, tuple) else [answer])
            yield {"part": index, "entry": entry, "high": ends[0], "low": ends[1]}
