"""A student's items, each beside what it asked and what they wrote, for any page to show."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from grader.gradebook.results import ScoredItem, StudentResult
from grader.i18n import _, say, speaking
from grader.records.calls import FIRST_CELL
from grader.records.questions import Part
from grader.records.results import ItemKind, Outcome
from grader.reports.analysis import waits_only_for_marks
from grader.reports.code_view import exercise_html
from grader.reports.item_texts import ItemTexts
from grader.submissions.listing import Listing

_MOST_STEPS = 3


@dataclass
class ShownItem:
    """An item with what a page shows beside it. The student may see all but the part's key."""

    item: ScoredItem
    part: Part | None = None
    task: str = ""  # the first paragraph of an exercise's docstring
    hint: str = ""
    code: Markup = field(default_factory=Markup)
    in_notebook: bool = False

    @property
    def lost(self) -> float:
        """The points that were not earned. None are lost on an item that has no score yet."""
        return 0 if self.item.score is None else max(0, self.item.max_score - self.item.score)


@dataclass
class Section:
    """The items of one topic's code, or of one problem."""

    kind: ItemKind
    title: str
    statement: str = ""  # Markdown
    items: list[ShownItem] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        """The sum of the scores, or None if any item has no score."""
        scores = [one.item.score for one in self.items if one.item.score is not None]
        return sum(scores) if len(scores) == len(self.items) else None

    @property
    def max_score(self) -> float:
        """The sum of the items' maximum scores."""
        return sum(one.item.max_score for one in self.items)

    @property
    def needs_reading(self) -> bool:
        """Whether it holds anything but plain passes."""
        items = (one.item for one in self.items)
        return any(i.outcome is not Outcome.PASSED or i.comment or i.override for i in items)


def sections_of(texts: ItemTexts, student: StudentResult, listing: Listing) -> list[Section]:
    """The student's sections in their language. There are none if there was nothing to mark."""
    # A grade may wait because the work is a classmate's, or was done on other questions.
    shows_work = student.status != "held" or waits_only_for_marks(student)
    sections: dict[tuple[ItemKind, str], Section] = {}
    with speaking(student.language):
        for item in student.items if student.has_marks else ():
            title = texts.title(item, student.language)
            section = sections.setdefault((item.kind, title), Section(item.kind, title))
            shown = ShownItem(item)
            section.items.append(shown)
            if shows_work and item.kind == "code":
                _add_exercise(shown, texts, listing)
            elif shows_work and item.outcome is not Outcome.GRADER_ERROR:
                asked = texts.asked(item, student.variant_id, student.language)
                if asked:
                    question, shown.part = asked
                    section.statement = question.statement
    return list(sections.values())


def _add_exercise(shown: ShownItem, texts: ItemTexts, listing: Listing) -> None:
    item = shown.item
    exercise = texts.exercises[item.key]
    shown.task = " ".join(say(exercise.doc).partition("\n\n")[0].split())
    shown.code = exercise_html(listing, item, texts.exercise_names, reveal=False)
    shown.in_notebook = item.topic not in listing.sources and FIRST_CELL in listing.sources
    if exercise.hints and not item.advice and item.outcome in (Outcome.WRONG, Outcome.UNATTEMPTED):
        shown.hint = next(iter(say(exercise.hints)), "")


def next_steps(sections: Sequence[Section]) -> list[tuple[Section, ScoredItem, str]]:
    """Where most points were lost: the section, its first such item, and what to do there."""
    steps = []
    for section in sorted(sections, key=lambda section: -sum(one.lost for one in section.items)):
        if first := next((one for one in section.items if one.lost), None):
            steps.append((section, first.item, _step(first, section.title)))
    return steps[:_MOST_STEPS]


def _step(shown: ShownItem, title: str) -> str:
    item = shown.item
    is_blank = item.outcome is Outcome.UNATTEMPTED
    if item.kind != "code":
        label = item.name if item.topic else f"“{title}”"  # a question of course.toml has no number
        if is_blank:
            return _("Try {label}, which you left blank.", label=label)
        if item.outcome is Outcome.UNREADABLE:
            return _("See why your answer to {label} could not be read.", label=label)
        return _("Work through {label} again, beside what you wrote.", label=label)
    how = f"pytest exercises/{item.topic}.py"
    if shown.in_notebook:
        how = f'drills.check("{item.topic}", "{item.name}")'
    if is_blank:
        return _("Write `{name}`, and check it with `{how}`.", name=item.name, how=how)
    return _("Correct `{name}`, and check it with `{how}`.", name=item.name, how=how)
