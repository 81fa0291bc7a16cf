"""Which problems and variants to practise on. The course's secret is never used."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from grader.course.course import Course, require_known
from grader.errors import InputError
from grader.problems.drawing import draw_variant, kept_for_practice
from grader.problems.problem import Problem, problems_of
from grader.records.questions import Variant
from grader.releases.store import read_release

_DRAWS_A_VARIANT = 40


def chosen_problems(course: Course, names: Sequence[str]) -> list[Problem]:
    """Those of the named topics and assignments, or of the whole course, in teaching order."""
    topics, wanted = course.topic_names(), set()
    for name in names:
        if name in course.assignments and name not in topics:
            wanted.update(course.topic_names(name))
        else:
            require_known("topic", name, topics)
            wanted.add(name)
    chosen = [topic for topic in topics if topic in wanted or not names]
    problems = [problem for topic in chosen for problem in problems_of(course, topic)]
    if not problems:
        raise InputError(
            f"There are no problems for {', '.join(names) or 'this course'}.",
            "Name another topic, or add a problem under templates/.",
        )
    return problems


def numbers_of(variant: Variant) -> str:
    """Options are left out: in another order or company, a true statement is still true."""
    return json.dumps(variant.params, sort_keys=True)


def fresh_variant(problem: Problem, asked: Sequence[Variant], *seed: object) -> Variant:
    """New numbers that no release draws; where a problem has too few, the next best."""
    seen = set(map(numbers_of, asked))

    def staleness(variant: Variant) -> tuple[int, bool, bool]:
        return asked.count(variant), numbers_of(variant) in seen, not _is_free(problem, variant)

    drawn = []
    for index in range(_DRAWS_A_VARIANT):
        drawn.append(draw_variant(problem, "practice", *seed, index))
        if not any(staleness(drawn[-1])):
            break
    return min(drawn, key=staleness)


def _is_free(problem: Problem, variant: Variant) -> bool:
    return kept_for_practice(problem, variant) or not problem.is_numeric


def released_numbers(course: Course) -> dict[str, set[str]]:
    """By problem, from every release that the course keeps, the redrawn ones too."""
    numbers: dict[str, set[str]] = defaultdict(set)
    for path in sorted((course.root / "releases").glob("*.json")):
        for frozen in read_release(path).problems:
            numbers[f"{frozen.topic}/{frozen.name}"].update(map(numbers_of, frozen.variants))
    return dict(numbers)


def may_be_released(problem: Problem) -> bool:
    """Whether a release could yet hold its keys: a concept question has no numbers to set aside."""
    course = problem.course
    listed = (course.assignment(name).problems for name in course.settings.topics[problem.topic])
    return not problem.is_numeric and any(only is None or str(problem) in only for only in listed)


def page_variants(
    problem: Problem, count: int, seed: str, released: Collection[str]
) -> list[Variant]:
    """Up to `count` distinct variants that no release has, nor, if numeric, will draw later."""
    if released and not problem.is_numeric:  # on other numbers, its statements are as true
        return []

    def distinct() -> Iterator[Variant]:
        seen = []
        for index in range(_DRAWS_A_VARIANT * count):
            variant = draw_variant(problem, "practice", seed, index)
            new = variant not in seen and numbers_of(variant) not in released
            if new and _is_free(problem, variant):
                seen.append(variant)
                yield variant

    return list(islice(distinct(), count))
