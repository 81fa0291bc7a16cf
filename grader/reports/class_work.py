"""A class's code, kept on disk between grading it and writing the pages that show it."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from grader.copies.cases import CopyFinder
from grader.errors import CourseError
from grader.grading.pipeline import Graded
from grader.grading.task import Task
from grader.submissions.listing import Listing, Span


@contextmanager
def open_class_work(task: Task, students: Iterable[str]) -> Iterator["ClassWork"]:
    """An empty store, which is deleted when the block ends."""
    # The pages need these questions. Worded now, they are inherited by every marking process.
    for student in students:
        with suppress(CourseError):  # marking reports it
            if task.problems:
                task.problems.questions(student, task.language)
    with tempfile.TemporaryFile() as file:
        yield ClassWork(task, file)


class ClassWork:
    """Stores each student's code as it is graded, and enters it in the search for copies."""

    def __init__(self, task: Task, file: IO[bytes]) -> None:
        self.copies = CopyFinder(task.course, list(task.expected.functions))
        self._file = file
        self._offsets: dict[str, int] = {}
        self._versions: dict[str, dict[str, int]] = {}

    def collect(self, graded: Iterable[Graded]) -> Iterator[Graded]:
        """Pass the results on, storing the code of each."""
        for one in graded:
            student, listing = one.result, Listing.of(one.work.code)
            self.copies.add(student, listing)
            self._versions[student.id] = {
                item.key: hash(listing.code(span))
                for item in student.items
                if item.kind == "code" and (span := listing.find(item.name, item.topic))
            }
            self._offsets[student.id] = self._file.seek(0, 2)
            self._file.write(json.dumps([listing.sources, listing.spans]).encode() + b"\n")
            yield one

    def listing(self, student: str) -> Listing:
        """Read one student's code back."""
        self._file.seek(self._offsets[student])
        sources, spans = json.loads(self._file.readline())
        return Listing(sources, [Span(*span) for span in spans])

    def version(self, student: str, item_key: str) -> int | None:
        """A number that students share who wrote this exercise alike. None if it is not there."""
        return self._versions[student].get(item_key)
