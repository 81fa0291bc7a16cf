"""Splitting a release's variants into batches that are rendered together."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from grader.errors import CourseError
from grader.releases.release import FrozenProblem

# A problem's place in the release, a variant's place in its pool, and a language.
Pick = tuple[int, int, str]
# A batch has enough variants to be worth starting pandoc, and few enough to share out evenly.
_VARIANTS_PER_BATCH = 50
# Takes steps, their description and their count. Yields the steps, and may show a progress bar.
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]


def batches(picks: Iterable[Pick]) -> list[list[Pick]]:
    """Group the distinct picks into batches of one problem, with a variant's languages together."""
    grouped: dict[tuple[int, int], list[Pick]] = {}
    seen: dict[int, dict[int, int]] = {}
    for pick in sorted(set(picks)):
        place, index, _language = pick
        ranks = seen.setdefault(place, {})
        rank = ranks.setdefault(index, len(ranks))  # the number of earlier variants of this problem
        grouped.setdefault((place, rank // _VARIANTS_PER_BATCH), []).append(pick)
    return list(grouped.values())


@contextmanager
def errors_at_template(frozen: FrozenProblem) -> Iterator[None]:
    """Re-raise a typesetting error with the path of the problem's template."""
    try:
        yield
    except CourseError as error:
        place = f"templates/{frozen.topic}/{frozen.name}" if frozen.topic else "course.toml"
        raise CourseError.at(place, None, error.cause, error.fix) from None
