"""The course's words for each item, which the pages show beside a student's result."""

from contextlib import suppress
from functools import cache

from grader.errors import CourseError
from grader.gradebook.results import ScoredItem
from grader.grading.task import Task
from grader.i18n import say, speaking
from grader.records.questions import Part, Question
from grader.render.text import to_plain

_ROUNDING_EXPLANATIONS = {
    "coarse_rounding": "The value is right, but has fewer decimals than were asked for.",
    "early_rounding": "Close to the key: probably rounded along the way.",
}


class ItemTexts:
    """Looks up an item's title, its exercise or question, and its known mistakes' explanations."""

    def __init__(self, task: Task) -> None:
        self.task = task
        topics = map(task.course.topic, task.expected.functions)
        self.exercises = {f"{t.name}.{e.name}": e for t in topics for e in t.exercises}
        self.exercise_names = set(task.expected.exercises)
        self._problem_of = {
            label if frozen.topic else frozen.name: frozen
            for frozen in (task.problems.on_sheet if task.problems else ())
            for label in frozen.labels.values()
        }
        self.topic_title = cache(self._topic_title)
        self._problem_title = cache(self._title_of_problem)

    def title(self, item: ScoredItem, language: str) -> str:
        """The title that the item is shown under: its topic's, or its problem's."""
        if item.kind == "code":
            return self.topic_title(item.topic, language)
        return self._problem_title(item.name, language)

    def asked(
        self, item: ScoredItem, variant_id: str, language: str
    ) -> tuple[Question, Part] | None:
        """The question and the part that an answer is for, unless its template fails."""
        if item.kind != "code" and (problems := self.task.problems):
            frozen = self._problem_of[item.name]
            with suppress(CourseError):
                index = problems.release.pick(frozen, variant_id)
                question = problems.question(frozen, index, self._available(language))
                parts = (*question.parts, *question.written)
                return question, next(part for part in parts if part.label == item.name)
        return None

    def explanation(self, item: ScoredItem, variant_id: str) -> str:
        """The item's known mistake explained in English, whatever language its student read."""
        if item.kind == "code":
            mistakes = self.exercises[item.key].mistakes
            return next(say(one.explanation) for one in mistakes if one.name == item.mistake)
        asked = self.asked(item, variant_id, "en")
        if asked is None:
            return item.message
        question, part = asked
        names = question.variant.options.get(part.name, ())
        for name, option in zip(names, part.options, strict=True):
            if name == item.mistake:  # its sentence makes sense only beside the option itself
                return f"Chose “{to_plain(option.text).strip()}” {option.explanation}"
        known = _ROUNDING_EXPLANATIONS | {wrong.name: wrong.explanation for wrong in part.mistakes}
        return known.get(item.mistake or "") or item.message

    def _topic_title(self, topic: str, language: str) -> str:
        with speaking(self._available(language)):
            return say(self.task.course.topic(topic).title).rstrip(".")

    def _title_of_problem(self, label: str, language: str) -> str:
        assert self.task.problems
        frozen = self._problem_of[label]
        try:
            title = self.task.problems.question(frozen, 0, self._available(language)).title
        except CourseError:  # its items are grader errors, and the rest must still be written
            title = frozen.name
        return (f"{frozen.number}. {title}" if frozen.topic else title).rstrip(".")

    def _available(self, language: str) -> str:
        """The language, or the course's first if the course is not written in it."""
        languages = self.task.course.languages
        return language if language in languages else languages[0]
