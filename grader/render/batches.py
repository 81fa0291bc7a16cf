"""Splitting a release's variants into batches that are rendered together."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from grader.errors import CourseError
from grader.releases.release import FrozenProblem

# A problem's place in the release, a variant's place in its pool, and a language.
Pick = tuple[int, int, str]
# Enough variants to repay starting pandoc, and few enough to share out evenly.
_BATCH = 50
# Given steps, what they are and how many: the same steps, perhaps under a progress bar.
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]


def untracked(steps: Iterable[Any], _what: str, _total: int) -> Iterable[Any]:
    return steps


def batches(picks: Iterable[Pick]) -> list[list[Pick]]:
    """The distinct picks, one problem to a batch, with a variant's languages together."""
    grouped: dict[tuple[int, int], list[Pick]] = {}
    seen: dict[int, dict[int, int]] = {}
    for pick in sorted(set(picks)):
        place, index, _language = pick
        ranks = seen.setdefault(place, {})
        rank = ranks.setdefault(index, len(ranks))
        grouped.setdefault((place, rank // _BATCH), []).append(pick)
    return list(grouped.values())


@contextmanager
def naming(frozen: FrozenProblem) -> Iterator[None]:
    """Say which problem's template a fault in typesetting comes from."""
    try:
        yield
    except CourseError as error:
        place = f"templates/{frozen.topic}/{frozen.name}"
        raise CourseError.at(place, None, error.cause, error.fix) from None
