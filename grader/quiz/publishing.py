"""Which variants may be published with their keys, on the practice page or the site."""

from collections.abc import Iterable

from grader.course.course import Course
from grader.problems.problem import Problem
from grader.quiz.choosing import may_be_released, page_variants, released_numbers
from grader.records.questions import Variant

_MOST_NAMED = 4


def publishable(
    course: Course, problems: Iterable[Problem], count: int, seed: str, *, concepts: bool
) -> tuple[dict[Problem, list[Variant]], str]:
    """Up to `count` variants of each problem, and a note that names any problem with none.

    `concepts` adds the concept questions that an assignment may yet release.
    """
    released = released_numbers(course)
    chosen, left_out = {}, []
    for problem in problems:
        withheld = may_be_released(problem) and not concepts
        taken = released.get(str(problem), ())
        if not withheld and (variants := page_variants(problem, count, seed, taken)):
            chosen[problem] = variants
        else:
            left_out.append(problem)
    names = ", ".join(map(str, left_out[:_MOST_NAMED]))
    if left_out[_MOST_NAMED:]:
        names += f" and {len(left_out) - _MOST_NAMED} more"
    note = f"Left out, since they are for graded work: {names}." if left_out else ""
    if not concepts and any(may_be_released(p) and str(p) not in released for p in left_out):
        note += "\nIf you will not grade the concept questions, add --concepts."
    return chosen, note
