"""Renders each student's feedback page in their language, with no instructor-only detail."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import get_args

from grader.errors import CourseError
from grader.gradebook.folder import feedback_name
from grader.gradebook.results import ScoredItem, StudentResult
from grader.grading.task import Task
from grader.i18n import say, speaking
from grader.records.results import ItemKind
from grader.releases.problem_set import ProblemSet
from grader.reports.rendering import page_template


@dataclass(frozen=True)
class Section:
    """The items that are shown under one heading."""

    title: str
    items: list[ScoredItem]

    @property
    def score(self) -> float | None:
        """The sum of the scores, or None if any item has no score."""
        scores = [item.score for item in self.items if item.score is not None]
        return sum(scores) if len(scores) == len(self.items) else None

    @property
    def max_score(self) -> float:
        """The sum of the items' maximum scores."""
        return sum(item.max_score for item in self.items)


class Titles:
    """What each item is shown under: its topic's title, or its problem's."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._of_language = cache(self._titles)

    def of(self, item: ScoredItem, language: str) -> str:
        """The title that the item is shown under."""
        name = item.name if item.topic else f"written {item.name}"  # a topic may have that name
        return self._of_language(language)[item.topic if item.kind == "code" else name]

    def of_topic(self, topic: str, language: str) -> str:
        """The title of the topic."""
        return self._of_language(language)[topic]

    def _titles(self, language: str) -> dict[str, str]:
        if language not in self.task.course.languages:
            language = self.task.course.languages[0]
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


def feedback_pages(
    titles: Titles, students: Sequence[StudentResult], *, solutions: bool
) -> Iterator[tuple[str, str]]:
    """Yield the file name and HTML of each student's page."""
    style, worked = _worked_solutions(titles.task.problems, students) if solutions else ("", {})
    for student in students:
        groups: dict[str, dict[str, list[ScoredItem]]] = {kind: {} for kind in get_args(ItemKind)}
        for item in student.items:
            groups[item.kind].setdefault(titles.of(item, student.language), []).append(item)
        code, answers, written = (
            [Section(*group) for group in kind.items()] for kind in groups.values()
        )
        with speaking(student.language):
            page = page_template("feedback.html.j2").render(
                title=titles.task.title(student.language),
                student=student,
                code=code,
                answers=answers,
                written=written,
                causes=dict.fromkeys(item.message for item in student.items),
                files=[
                    fate.path.rpartition("/")[2] for fate in student.files if fate.fate == "graded"
                ],
                style=style,
                topics=_by_topic(titles, student),
                worked=worked.get(student.id, ()),
            )
        yield feedback_name(student.id), page


def _by_topic(titles: Titles, student: StudentResult) -> list[Section]:
    return [
        Section(titles.of_topic(name, student.language), items)
        for name in titles.task.topics
        if (items := [item for item in student.items if item.topic == name])
    ]


def _worked_solutions(
    problems: ProblemSet | None, students: Sequence[StudentResult]
) -> tuple[str, dict[str, list[str]]]:
    """Return the CSS and each student's worked solutions, with one pandoc call a language."""
    from grader.render.question import STYLE, question_html

    if problems is None:
        return "", {}
    by_language = defaultdict(list)
    for student in students:
        # A student who may still submit, or be marked on other numbers, must not see the keys.
        if student.status == "graded":
            by_language[student.language].append(student)
    worked = {}
    for language, group in by_language.items():
        asked = [problems.questions(student.variant_id, language) for student in group]
        with speaking(language):
            fragments = iter(question_html((q for own in asked for q in own), solved=True))
        for student, own in zip(group, asked, strict=True):
            worked[student.id] = [next(fragments) for _question in own]
    return STYLE, worked
