"""Drawing and typesetting the variants that may be published with their keys."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from grader.course.course import Course
from grader.errors import first_few
from grader.problems.problem import Problem, load_problem
from grader.quiz.choosing import may_be_released, page_variants, released_numbers
from grader.records.questions import Variant
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.render.workers import Track, Workers

T = TypeVar("T")
Pool = tuple[Problem, list[Variant], int]  # with the problem's number among those that are shown
# Gives a result for each pool. It runs in another process, so it has to pickle.
Typeset = Callable[[list[Pool]], list[T]]

_POOLS_PER_BATCH = 4  # a call of pandoc costs as much as the texts of two pools
_MOST_NAMED = 4
# Fewer problems than this are drawn in less time than other processes may take to start.
_PARALLEL_FROM_PROBLEMS = 30


def whole_course(course: Course) -> Release:
    """What stands for a release in practice: every topic, and no graded problem."""
    return Release("", "", tuple(course.topic_names()), ())


def publish(
    course: Course,
    problems: Sequence[Problem],
    typeset: Typeset[T],
    *,
    count: int,
    seed: str,
    concepts: bool,
    track: Track,
) -> tuple[dict[Problem, T], str]:
    """Up to `count` variants of each problem, typeset, and a note that names any problem with none.

    `concepts` adds the concept questions that an assignment may yet release.
    """
    released = released_numbers(course)
    wanted = [problem for problem in problems if concepts or not may_be_released(problem)]
    jobs = None if len(problems) >= _PARALLEL_FROM_PROBLEMS else 1
    with Workers(ProblemSet(course, whole_course(course)), jobs) as workers:
        draws = [(p.topic, p.name, released.get(str(p), set())) for p in wanted]
        pools = workers.map(partial(_draw, count, seed), draws)
        # Each pool goes to be typeset as soon as it is drawn, so a slow draw holds up nothing.
        drawn = ((p.topic, p.name, pool) for p, pool in zip(wanted, pools, strict=True) if pool)
        numbered = enumerate(drawn, 1)
        batches = iter(lambda: list(islice(numbered, _POOLS_PER_BATCH)), [])
        results = chain.from_iterable(workers.map(partial(_typeset, typeset), batches))
        done = dict(track(results, "Typesetting", len(wanted)))
    left_out = [problem for problem in problems if str(problem) not in done]
    names = first_few(list(map(str, left_out)), _MOST_NAMED)
    note = f"Left out, since they are for graded work: {names}." if left_out else ""
    if not concepts and any(may_be_released(p) and str(p) not in released for p in left_out):
        note += "\nIf you will not grade the concept questions, add --concepts."
    return {problem: done[str(problem)] for problem in wanted if str(problem) in done}, note


def _draw(
    count: int, seed: str, whole: ProblemSet, task: tuple[str, str, set[str]]
) -> list[Variant]:
    topic, name, released = task
    return page_variants(load_problem(whole.course, topic, name), count, seed, released)


def _typeset(
    typeset: Typeset[T], whole: ProblemSet, batch: list[tuple[int, tuple[str, str, list[Variant]]]]
) -> list[tuple[str, T]]:
    pools = [
        (load_problem(whole.course, topic, name), variants, number)
        for number, (topic, name, variants) in batch
    ]
    return [(str(pool[0]), result) for pool, result in zip(pools, typeset(pools), strict=True)]
