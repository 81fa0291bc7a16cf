"""What the pages call each item, and what each item asked."""

from contextlib import suppress
from functools import cache

from grader.errors import CourseError
from grader.gradebook.results import ScoredItem
from grader.grading.task import Task
from grader.i18n import say, speaking
from grader.records.questions import Part, Question


class Titles:
    """Finds an item's title (its topic's or its problem's), and its exercise or question."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._of_language = cache(self._titles)
        topics = map(task.course.topic, task.expected.functions)
        self.exercises = {f"{t.name}.{e.name}": e for t in topics for e in t.exercises}
        self.exercise_names = {exercise.name for exercise in self.exercises.values()}
        on_sheet = task.problems.on_sheet if task.problems else ()
        self._problem_of = {
            label if frozen.topic else frozen.name: frozen
            for frozen in on_sheet
            for label in frozen.labels.values()
        }

    def of(self, item: ScoredItem, language: str) -> str:
        """The title that the item is shown under."""
        name = item.name if item.topic else f"written {item.name}"  # a topic may have that name
        return self._of_language(language)[item.topic if item.kind == "code" else name]

    def of_topic(self, topic: str, language: str) -> str:
        """The title of the topic."""
        return self._of_language(language)[topic]

    def asked(
        self, item: ScoredItem, variant_id: str, language: str
    ) -> tuple[Question, Part] | None:
        """The question and the part that an answer is for, unless its template fails."""
        if item.kind != "code" and (problems := self.task.problems):
            frozen = self._problem_of[item.name]
            with suppress(CourseError):
                index = problems.release.pick(frozen, variant_id)
                question = problems.question(frozen, index, self.available(language))
                parts = (*question.parts, *question.written)
                return question, next(part for part in parts if part.label == item.name)
        return None

    def available(self, language: str) -> str:
        """The language, or the course's first if the course is not written in it."""
        languages = self.task.course.languages
        return language if language in languages else languages[0]

    def _titles(self, language: str) -> dict[str, str]:
        language = self.available(language)
        with speaking(language):
            titles = {name: say(self.task.course.topic(name).title) for name in self.task.topics}
        problems = self.task.problems
        for frozen in problems.on_sheet if problems else ():
            assert problems
            try:
                title = problems.question(frozen, 0, language).title
            except CourseError:  # its items are grader errors, and the rest must still be written
                title = frozen.name
            if frozen.topic:
                titles |= dict.fromkeys(frozen.labels.values(), f"{frozen.number}. {title}")
            else:
                titles[f"written {frozen.name}"] = title
        return {key: title.rstrip(".") for key, title in titles.items()}
