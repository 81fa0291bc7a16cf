"""A release's questions, for one student or for the whole pool."""

from collections.abc import Iterator
from contextlib import suppress

from grader.course.course import Course
from grader.errors import CourseError
from grader.problems.asking import ask
from grader.problems.problem import load_problem
from grader.records.questions import Question
from grader.releases.release import FrozenProblem, Release


class ProblemSet:
    """A release's questions. They are cached, so students with one variant share one object."""

    def __init__(self, course: Course, release: Release) -> None:
        self.course = course
        self.release = release
        self._asked: dict[tuple[int, int, str], Question] = {}

    def question(self, frozen: FrozenProblem, index: int, language: str) -> Question:
        """The question for the variant at `index` in a problem's pool."""
        key = (frozen.number, index, language)
        if key not in self._asked:
            problem = load_problem(self.course, frozen.topic, frozen.name)
            variant = frozen.variants[index]
            self._asked[key] = ask(problem, variant, language, frozen.number, list(frozen.parts))
        return self._asked[key]

    def translations(self, question: Question) -> Iterator[Question]:
        """A question in each of the course's languages whose template works."""
        frozen = next(each for each in self.release.problems if each.number == question.number)
        for language in self.course.languages:
            with suppress(CourseError):
                yield self.question(frozen, frozen.variants.index(question.variant), language)

    def questions(self, student: str, language: str) -> list[Question]:
        """One student's questions, in order."""
        return [
            self.question(frozen, self.release.pick(frozen, student), language)
            for frozen in self.release.problems
        ]

    def pool(self, frozen: FrozenProblem, language: str) -> list[Question]:
        """A question for every variant of a problem."""
        return [self.question(frozen, index, language) for index in range(len(frozen.variants))]
