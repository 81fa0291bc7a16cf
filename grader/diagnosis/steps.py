"""Measuring work in steps and not in seconds, so that a diagnosis repeats exactly."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, zip_longest
from typing import TypeVar

Item = TypeVar("Item")


class OutOfSteps(BaseException):
    """Ends a run that has used up its steps. A student's `except Exception` does not stop it."""


class Steps:
    """Counts steps. One is about one operation on a small array."""

    def __init__(self) -> None:
        self.taken = 0
        self.limit = 0  # the count at which the present run ends
        self.deadline = float("inf")  # only where a person is waiting

    def take(self, count: int) -> bool:
        """Count some steps, and end the run if they are too many. Returns True."""
        self.taken += count
        if self.taken > self.limit or time.monotonic() > self.deadline:
            raise OutOfSteps
        return True

    @property
    def is_late(self) -> bool:
        """Whether the deadline has passed."""
        return time.monotonic() > self.deadline


def interleaved(groups: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """One item of each group in turn, so that every group has its share of limited work."""
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def count_calls(work: Callable[[], object], most: int) -> int:
    """Do the work, and count the functions that it calls. It is ended at `most` of them."""
    count = 0

    def note(_frame: object, event: str, _argument: object) -> None:
        nonlocal count
        count += event in ("call", "c_call")
        if count >= most:
            raise OutOfSteps

    earlier = sys.getprofile()
    with suppress(OutOfSteps):
        sys.setprofile(note)
        try:
            work()
        finally:
            sys.setprofile(earlier if callable(earlier) else None)
    return count
