"""A class's code, kept between grading it and writing the pages that show it."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property

from grader.copies.course_text import CourseText
from grader.gradebook.results import ScoredItem
from grader.grading.hand_in import Graded
from grader.grading.task import Task
from grader.submissions.listing import Listing, Span


class ClassWork:
    """Each student's code, compressed so that a large class fits in memory."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._code: dict[str, bytes] = {}
        self._spans: dict[str, list[Span]] = {}
        self._versions: dict[str, dict[Span, int]] = {}

    @cached_property
    def course_text(self) -> CourseText:
        """The course's own code, with the reference solutions."""
        return CourseText(self._task.course, list(self._task.expected.functions))

    def collect(self, graded: Iterable[Graded]) -> Iterator[Graded]:
        """Pass the results on, storing the code of each."""
        for one in graded:
            self._code[one.result.id] = zlib.compress(pickle.dumps(one.work.code), 1)
            if not one.remembered:  # parse it for the pages now, while other cores are marking
                self.listing(one.result.id)
            yield one

    def listing(self, student: str) -> Listing:
        """One student's code, with its definitions."""
        listing = Listing.of(
            pickle.loads(zlib.decompress(self._code[student])), self._spans.get(student)
        )
        if student not in self._spans:
            self._spans[student] = listing.spans
            self._versions[student] = {span: hash(listing.code(span)) for span in listing.spans}
        return listing

    def version(self, student: str, item: ScoredItem) -> int | None:
        """A number that students share who wrote this exercise alike. None if it is not there."""
        if student not in self._spans:
            self.listing(student)
        span = Listing({}, self._spans[student]).find(item.name, item.topic)
        return self._versions[student][span] if span else None
