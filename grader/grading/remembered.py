"""Marks from the run before, so that a change to adjustments or hand marks runs no code again."""

from grader.course.cache import Cache
from grader.grading.task import Task
from grader.records.results import Outcome
from grader.records.submission import Marks, Submission
from grader.sandbox.backend import Backend


class RememberedMarks:
    """The marks of each submission to this task, for as long as the course does not change."""

    def __init__(self, task: Task, backend: Backend) -> None:
        self._run = task.digest, type(backend)
        self._cache = Cache(task.course, "marks")
        self.any_found = False

    def get(self, submission: Submission) -> Marks | None:
        """The marks that exactly this work got, if they were kept."""
        kept: Marks | None = self._cache.get((self._run, submission))
        self.any_found |= kept is not None
        return kept

    def put(self, submission: Submission, marks: Marks) -> None:
        """Keep marks that another run would only repeat."""
        if not (marks.may_vary or any(i.outcome is Outcome.GRADER_ERROR for i in marks.items)):
            self._cache.put((self._run, submission), marks)
