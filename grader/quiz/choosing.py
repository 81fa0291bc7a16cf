"""Which problems and variants to practise on. The course's secret is never used."""

import json
from collections.abc import Collection, Sequence

from grader.course.course import Course, require_known
from grader.errors import InputError
from grader.problems.drawing import draw_for_practice, draw_variant, suits_practice
from grader.problems.problem import Problem, problems_of
from grader.records.questions import Variant
from grader.releases.store import released_problems

_TRIES_PER_VARIANT = 40
_TRIES_PER_PAGE_VARIANT = 10  # fewer, since each of these draws suits practice


def chosen_problems(course: Course, names: Sequence[str]) -> list[Problem]:
    """Return the problems of the named topics and assignments, or of all, in teaching order."""
    topics, wanted = course.topic_names(), set()
    for name in names:
        if name in course.assignments and name not in topics:
            wanted.update(course.topic_names(name))
        else:
            require_known("topic", name, topics)
            wanted.add(name)
    chosen = [topic for topic in topics if topic in wanted or not names]
    problems = [problem for topic in chosen for problem in problems_of(course, topic)]
    problems = [problem for problem in problems if problem.typed]  # nobody marks prose here
    if not problems:
        raise InputError(
            f"There are no problems for {', '.join(names) or 'this course'}.",
            "Name another topic, or add a problem under templates/.",
        )
    return problems


def numbers_of(variant: Variant) -> str:
    """Return a text that identifies a variant's numbers.

    Options are left out, since a true statement stays true in another order or among other options.
    """
    return json.dumps(variant.params, sort_keys=True)


def fresh_variant(problem: Problem, asked: Sequence[Variant], *seed: object) -> Variant:
    """Draw a variant that has not been asked and that no release can draw.

    If the problem has too few variants for that, return the least repeated one that was found.
    """
    seen = set(map(numbers_of, asked))

    def staleness(variant: Variant) -> tuple[int, bool, bool]:
        return (
            asked.count(variant),
            numbers_of(variant) in seen,
            not suits_practice(problem, variant),
        )

    drawn = []
    for index in range(_TRIES_PER_VARIANT):
        drawn.append(draw_variant(problem, "practice", *seed, index))
        if not any(staleness(drawn[-1])):
            break
    return min(drawn, key=staleness)


def released_numbers(course: Course) -> dict[str, set[str]]:
    """Return each problem's `numbers_of` from every stored release, including replaced ones."""
    return {name: set(map(numbers_of, pool)) for name, pool in released_problems(course).items()}


def may_be_released(problem: Problem) -> bool:
    """Whether practice could reveal the key of this problem in a future release.

    That is so for an assigned concept question, which has no numbers to reserve for practice.
    """
    course = problem.course

    def asks_it(assignment: str) -> bool:
        named = course.assignment(assignment).problems
        if named is None:
            return assignment in course.settings.topics[problem.topic]
        return str(problem) in named

    return not problem.is_numeric and any(map(asks_it, course.assignments))


def page_variants(
    problem: Problem, count: int, seed: str, released: Collection[str]
) -> list[Variant]:
    """Return up to `count` distinct variants that no release has.

    For a numeric problem, no later release will draw them either.
    """
    # Other numbers would not hide a released concept question's key: the same options stay true.
    if released and not problem.is_numeric:
        return []
    found: list[Variant] = []
    for index in range(_TRIES_PER_PAGE_VARIANT * count):
        variant = draw_for_practice(problem, "practice", seed, index)
        if variant is None:
            break
        if variant not in found and numbers_of(variant) not in released:
            found.append(variant)
        if len(found) == count:
            break
    return found
