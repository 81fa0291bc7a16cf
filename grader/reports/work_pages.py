"""The pages that report.html links to: one for each student, item and case of likely copies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from grader.copies.cases import Case
from grader.copies.likeness import Likeness
from grader.gradebook.folder import PAGES
from grader.gradebook.results import Results, ScoredItem, StudentResult
from grader.i18n import say
from grader.problems.numbers import show_answer
from grader.records.results import Outcome
from grader.reports.class_work import ClassWork
from grader.reports.code_view import exercise_html, files_html, marked_lines, span_html
from grader.reports.item_texts import ItemTexts
from grader.reports.rendering import page_name, page_template
from grader.reports.sections import Section, sections_of
from grader.submissions.listing import Listing

# Limits for one page. Past them, a student's name still links to their own page.
_MOST_VERSIONS = 150  # different versions of an exercise
_MOST_CODE = 600_000  # characters of HTML
_MOST_LIKENESSES = 20


def student_page(
    texts: ItemTexts,
    student: StudentResult,
    sections: Sequence[Section],
    listing: Listing,
    case: int | None,
) -> tuple[str, str]:
    """The path and HTML of the instructor's page on a student: keys and hidden checks too."""
    language = texts.task.language
    # The student's own sections hide the work while the grade waits, and are in their language.
    if student.status == "held" or student.language != language:
        sections = sections_of(texts, replace(student, status="graded", language=language), listing)
    marked = {line for item in student.items for line in marked_lines(listing, item, reveal=True)}
    return _page(
        texts,
        "student",
        student.id,
        student=student,
        sections=sections,
        case=case,
        files=files_html(listing, marked),
        revealed={
            item.key: exercise_html(listing, item, texts.exercise_names, reveal=True)
            for item in student.items
            if item.crash and item.crash.hidden
        },
    )


@dataclass
class _Answer:
    """One row of an item's page: an answer, and everyone who gave exactly that."""

    item: ScoredItem
    students: list[StudentResult]
    key: str = ""
    code: Markup | None = None


def item_page(texts: ItemTexts, results: Results, work: ClassWork, index: int) -> tuple[str, str]:
    """The path and HTML of an item's page: its question, its key and everyone's answers."""
    students = [student for student in results.students if student.has_marks]
    students.sort(key=lambda student: student.language != "en")  # to show a message in English
    item, groups = results.items[index], _by_fault(texts, work, students, index)
    about: dict[str, Any] = {"asked": None, "doc": "", "reference": ""}
    if item.kind == "code":
        _add_code(texts, work, [answer for _why, answers in groups for answer in answers])
        about["doc"] = say(texts.exercises[item.key].doc)
        plain, reference = replace(item, crash=None, diagnosis=None), work.course_text.reference
        about["reference"] = exercise_html(reference, plain, texts.exercise_names, reveal=True)
    else:
        about["example"] = (students or results.students)[0]
        about["asked"] = texts.asked(item, about["example"].variant_id, "en")
    heading = texts.title(item, "en")
    return _page(texts, "item", item.key, item=item, heading=heading, groups=groups, **about)


def _by_fault(
    texts: ItemTexts, work: ClassWork, students: Sequence[StudentResult], index: int
) -> list[tuple[str, list[_Answer]]]:
    """The answers to one item, grouped by what went wrong, with that in words. Passes come last."""
    groups: dict[tuple[Outcome, str], dict[object, _Answer]] = defaultdict(dict)
    for student in students:
        item = student.items[index]
        asked = texts.asked(item, student.variant_id, texts.task.language)
        key = show_answer(asked[1]) if asked and item.kind == "answer" else ""
        same = work.version(student.id, item) if item.kind == "code" else (item.detail, key)
        answers = groups[item.outcome, item.mistake or ""]
        answers.setdefault((same, item.signature), _Answer(item, [], key)).students.append(student)
    found = []
    for (_outcome, mistake), alike in groups.items():
        ordered = sorted(alike.values(), key=lambda answer: -len(answer.students))
        example, student = ordered[0].item, ordered[0].students[0]
        found.append((texts.explanation(example, student.variant_id) if mistake else "", ordered))
    found.sort(key=lambda group: -sum(len(answer.students) for answer in group[1]))
    return sorted(found, key=lambda group: group[1][0].item.outcome is Outcome.PASSED)


def _add_code(texts: ItemTexts, work: ClassWork, answers: Sequence[_Answer]) -> None:
    """Give the answers their code, as far as the page has room: wrong and common ones first."""
    room = _MOST_CODE
    ordered = sorted(answers, key=lambda a: (a.item.outcome is Outcome.PASSED, -len(a.students)))
    for answer in ordered[:_MOST_VERSIONS]:
        if room > 0:
            listing = work.listing(answer.students[0].id)
            answer.code = exercise_html(listing, answer.item, texts.exercise_names, reveal=True)
            room -= len(answer.code)


def case_page(texts: ItemTexts, case: Case, work: ClassWork, number: int) -> tuple[str, str]:
    """The path and HTML of a case of likely copies, with the work side by side."""
    students = {student.id: student for student in case.students}
    shown = [
        (likeness, list(_side_by_side(texts, work, likeness, students)))
        for likeness in case.likenesses[:_MOST_LIKENESSES]
    ]
    return _page(texts, "copies", number, case=case, students=students, shown=shown)


def _side_by_side(
    texts: ItemTexts, work: ClassWork, likeness: Likeness, students: dict[str, StudentResult]
) -> Iterator[tuple[Any, ...]]:
    """Pairs of code, or for numbers an item with the keys on each student's own sheet."""
    if likeness.kind == "numbers":
        pair = students[likeness.student], students[likeness.other]
        for index, _same in likeness.places:
            items = [student.items[index] for student in pair]
            asked = (texts.asked(items[0], s.variant_id, texts.task.language) for s in pair)
            yield *items, *(show_answer(one[1]) if one else "" for one in asked)
        return
    other = work.listing(likeness.other) if likeness.other else work.course_text.reference
    listings = work.listing(likeness.student), other
    for places in likeness.places:
        spans = [listing.spans[index] for listing, index in zip(listings, places, strict=True)]
        if likeness.kind == "comments":  # what they share may be a docstring
            spans = [span._replace(docstring_first=0, docstring_last=0) for span in spans]
        yield tuple(map(span_html, listings, spans))


def _page(texts: ItemTexts, kind: str, name: object, **values: Any) -> tuple[str, str]:
    template = page_template(f"{kind}.html.j2")
    html = template.render(title=texts.task.title("en"), key_of=show_answer, **values)
    return f"{PAGES}/{page_name(kind, name)}", html
