"""Splitting a release's variants into batches that are rendered together."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from grader.errors import CourseError
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem
from grader.render.cache import render_cache
from grader.render.workers import Track, Workers

# A problem's place in the release, a variant's place in its pool, and a language.
Pick = tuple[int, int, str]
# A batch has enough variants to be worth starting pandoc, and few enough to share out evenly.
_PICKS_PER_BATCH = 50
T = TypeVar("T")


def typeset_all(
    workers: Workers,
    picks: Iterable[Pick],
    typeset: Callable[[ProblemSet, list[Pick]], dict[Pick, T]],
    form: object,
    track: Track,
) -> dict[Pick, T]:
    """Each pick typeset, in order. `form` names in the cache what `typeset` makes of a batch."""
    cache = render_cache(workers.problems)
    stored = {pick: cache.get((form, pick)) for pick in sorted(set(picks))}
    done = {pick: result for pick, result in stored.items() if result}
    work = _batches(stored.keys() - done.keys())
    for batch in track(workers.map(typeset, work), "Typesetting variants", len(work)):
        done |= batch
        for pick, result in batch.items():
            cache.put((form, pick), result)
    return {pick: done[pick] for pick in stored}


def _batches(picks: Iterable[Pick]) -> list[list[Pick]]:
    """Group the picks into batches, each of one problem."""
    batches = []
    for _problem, group in groupby(sorted(picks), key=itemgetter(0)):
        its_picks = list(group)
        starts = range(0, len(its_picks), _PICKS_PER_BATCH)
        batches += [its_picks[start : start + _PICKS_PER_BATCH] for start in starts]
    return batches


@contextmanager
def errors_at_template(frozen: FrozenProblem) -> Iterator[None]:
    """Re-raise a typesetting error with the path of the problem's template."""
    try:
        yield
    except CourseError as error:
        place = f"templates/{frozen.topic}/{frozen.name}" if frozen.topic else "course.toml"
        raise CourseError.at(place, None, error.cause, error.fix) from None
