"""A release's questions, for one student or for the whole pool."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from grader.course.course import Course
from grader.course.settings import in_language
from grader.errors import CourseError
from grader.i18n import _
from grader.problems.asking import ask, ask_written
from grader.problems.problem import load_problem
from grader.problems.written_file import ON_THE_SHEET
from grader.records.questions import Part, Question, Variant
from grader.records.results import ItemKind
from grader.releases.points import Slot, code_slots, code_topics, part_slots, settings_of, weigh
from grader.releases.release import FrozenProblem, Release


class ProblemSet:
    """A release's questions, with the points that they are marked out of.

    They are cached, so students with one variant share one object.
    """

    def __init__(self, course: Course, release: Release) -> None:
        self.course = course
        self.release = release
        self.settings = settings_of(course, release)
        # A written question of course.toml follows the problems, as one with a single variant.
        written = enumerate(self.settings.marked_by_hand.items(), len(release.problems) + 1)
        self.on_sheet = release.problems + tuple(
            FrozenProblem("", name, number, {name: question.points}, (Variant({}),))
            for number, (name, question) in written
        )
        self._asked: dict[tuple[int, int, str], Question] = {}

    @cached_property
    def slots(self) -> list[Slot]:
        """The items of a sheet, in order."""
        return [slot for frozen in self.on_sheet for slot in part_slots(self.course, frozen)]

    @cached_property
    def worth(self) -> dict[Slot, float]:
        """The points of every item of the assignment, its code included."""
        code = code_slots(code_topics(self.course, self.release))
        return weigh(self.course, [*code, *self.slots], self.settings.weights)

    def points(self, *kinds: ItemKind) -> float:
        """The points of all the items of these kinds."""
        return sum(points for slot, points in self.worth.items() if slot.kind in kinds)

    def labels(self, kind: ItemKind, frozen: FrozenProblem | None = None) -> list[str]:
        """The labels of the typed or of the written answers, in one problem or in all."""
        slots = part_slots(self.course, frozen) if frozen else self.slots
        return [slot.name for slot in slots if slot.kind == kind]

    def written_prompts(self) -> dict[str, str]:
        """What stands under each heading of written.txt, in the current language."""
        asked = self.settings.marked_by_hand
        return {
            label: in_language(asked[label].text) if label in asked else _(ON_THE_SHEET)
            for label in self.labels("written")
        }

    def question(self, frozen: FrozenProblem, index: int, language: str) -> Question:
        """The question for the variant at `index` in a problem's pool."""
        key = (frozen.number, index, language)
        if key not in self._asked:
            self._asked[key] = self._weighted(frozen, self._ask(frozen, index, language))
        return self._asked[key]

    def translations(self, question: Question) -> Iterator[Question]:
        """A question in each of the course's languages whose template works."""
        frozen = self._frozen(question)
        for language in self.course.languages:
            with suppress(CourseError):
                yield self.question(frozen, frozen.variants.index(question.variant), language)

    def other_variants(self, question: Question) -> Iterator[Question]:
        """The same problem on each of its other variants whose template works."""
        frozen = self._frozen(question)
        for index, variant in enumerate(frozen.variants):
            if variant != question.variant:
                with suppress(CourseError):
                    yield self.question(frozen, index, self.course.languages[0])

    def questions(self, student: str, language: str) -> list[Question]:
        """One student's problems, in order."""
        return [
            self.question(frozen, self.release.pick(frozen, student), language)
            for frozen in self.release.problems
        ]

    def question_with(self, label: str, student: str, language: str) -> Question:
        """That question of a student's sheet which has the written part `label`."""
        frozen = next(one for one in self.on_sheet if label in self.labels("written", one))
        return self.question(frozen, self.release.pick(frozen, student), language)

    def pool(self, frozen: FrozenProblem, language: str) -> list[Question]:
        """A question for every variant of a problem."""
        return [self.question(frozen, index, language) for index in range(len(frozen.variants))]

    def _frozen(self, question: Question) -> FrozenProblem:
        return next(each for each in self.release.problems if each.number == question.number)

    def _ask(self, frozen: FrozenProblem, index: int, language: str) -> Question:
        if not frozen.topic:
            asked = self.settings.marked_by_hand[frozen.name]
            return ask_written(frozen.name, asked, language, frozen.number)
        problem = load_problem(self.course, frozen.topic, frozen.name)
        return ask(problem, frozen.variants[index], language, frozen.number, list(frozen.parts))

    def _weighted(self, frozen: FrozenProblem, question: Question) -> Question:
        weights = self.settings.weights
        worth = {slot.name: slot.worth(weights) for slot in part_slots(self.course, frozen)}

        def weighted(parts: tuple[Part, ...]) -> tuple[Part, ...]:
            return tuple(replace(part, points=float(worth[part.label])) for part in parts)

        return replace(question, parts=weighted(question.parts), written=weighted(question.written))
