"""Which problems go to paper or to an LMS: the release's, or a throwaway set for practice."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from grader.course.course import Course
from grader.errors import InputError
from grader.releases.freezing import draw_release, releasing
from grader.releases.problem_set import ProblemSet


@contextmanager
def problem_set(
    course: Course,
    assignment: str,
    *,
    seed: str | None,
    redraw: bool,
    concepts: bool,
    language: str | None = None,
) -> Iterator[ProblemSet]:
    """The assignment's released problems or, given a seed, a practice set.

    A new draw is frozen only if the block ends well. A seed writes no release or secret.
    `concepts` is as for `draw_release`, and `language` as for `releasing`.
    """
    if seed is not None and redraw:
        raise InputError(
            "--seed makes a practice set, and --redraw draws the graded release anew.",
            "Give only one of them.",
        )
    with (
        releasing(course, assignment, redraw=redraw, language=language)
        if seed is None
        else nullcontext(
            draw_release(course, assignment, "practice", seed, practice=True, concepts=concepts)
        )
    ) as release:
        problems = ProblemSet(course, release)
        if not problems.on_sheet:
            raise InputError(
                f"The assignment `{assignment}` has no problems.",
                "Write one under templates/. If it was released without any, add --redraw.",
            )
        problems.points()  # refuses a misspelt weight before anyone has seen the wrong points
        yield problems
