"""Which variants may be published with their keys, on the practice page or the site."""

from collections.abc import Sequence
from functools import partial

from grader.course.course import Course
from grader.problems.problem import Problem, load_problem
from grader.quiz.choosing import may_be_released, page_variants, released_numbers
from grader.records.questions import Variant
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.render.batches import Track
from grader.render.workers import Workers, default_jobs

_MOST_NAMED = 4
# Fewer problems than this are drawn in less time than other processes take to start.
_PARALLEL_FROM_PROBLEMS = 30


def whole_course(course: Course) -> Release:
    """What stands for a release in practice: every topic, and no graded problem."""
    return Release("", "", tuple(course.topic_names()), ())


def practice_workers(course: Course, problems: Sequence[Problem]) -> Workers:
    """The processes that draw these problems' variants and figures."""
    jobs = default_jobs() if len(problems) >= _PARALLEL_FROM_PROBLEMS else 1
    return Workers(ProblemSet(course, whole_course(course)), jobs)


def publishable(
    workers: Workers,
    problems: Sequence[Problem],
    count: int,
    seed: str,
    *,
    concepts: bool,
    track: Track,
) -> tuple[dict[Problem, list[Variant]], str]:
    """Up to `count` variants of each problem, and a note that names any problem with none.

    `concepts` adds the concept questions that an assignment may yet release.
    """
    released = released_numbers(workers.problems.course)
    wanted = [problem for problem in problems if concepts or not may_be_released(problem)]
    tasks = [(p.topic, p.name, released.get(str(p), set())) for p in wanted]
    drawn = track(workers.map(partial(_variants, count, seed), tasks), "Drawing", len(tasks))
    chosen = {problem: pool for problem, pool in zip(wanted, drawn, strict=True) if pool}
    left_out = [problem for problem in problems if problem not in chosen]
    names = ", ".join(map(str, left_out[:_MOST_NAMED]))
    if left_out[_MOST_NAMED:]:
        names += f" and {len(left_out) - _MOST_NAMED} more"
    note = f"Left out, since they are for graded work: {names}." if left_out else ""
    if not concepts and any(may_be_released(p) and str(p) not in released for p in left_out):
        note += "\nIf you will not grade the concept questions, add --concepts."
    return chosen, note


def _variants(
    count: int, seed: str, whole: ProblemSet, task: tuple[str, str, set[str]]
) -> list[Variant]:
    topic, name, released = task
    return page_variants(load_problem(whole.course, topic, name), count, seed, released)
