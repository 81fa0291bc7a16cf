"""One student's sheet, or its worked solutions, put together from typeset questions."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from grader.course.course import Course
from grader.i18n import _, current_language
from grader.problems.numbers import short, show_answer
from grader.records.questions import Question
from grader.releases.release import Release
from grader.render.pages import page_environment, page_text
from grader.render.pdf import to_pdf
from grader.render.question import STYLE, points_text, true_letters
from grader.submissions.roster import RosterStudent

PAPERS = {"a4": "a4", "letter": "us-letter"}  # as Typst names them


@dataclass(frozen=True)
class Head:
    """All that a document says besides its questions."""

    language: str
    solved: bool
    course: str
    title: str
    fields: list[tuple[str, str]]
    notes: list[str]
    example: str
    footer: str
    working: str


def head_of(
    course: Course,
    release: Release,
    student: RosterStudent,
    points: float,
    *,
    solved: bool,
    practice: bool,
) -> Head:
    """Return the title, student details and instructions of a sheet, in the current language."""
    title = course.title(release.assignment)
    if practice:
        title = _("{title} (practice)", title=title)
    notes, example = [], ""
    if solved:
        title = _("{title}: worked solutions", title=title)
    elif practice:
        notes = [_("This sheet is for practice. Do not hand it in.")]
    else:
        notes = [
            _("Hand in a text file named answers.txt: your ID, then a line for each label."),
            _("Write a number or an expression such as 3/sqrt(2), or the letters of your options."),
        ]
        example = "\n".join(
            [f"student = {student.id}", *(f"{label} = ..." for label in release.labels[:2])]
        )
    return Head(
        language=current_language(),
        solved=solved,
        course=course.title(),
        title=title,
        fields=[
            (_("Full name"), student.name),
            (_("ID no."), student.id),
            (_("Points in all"), short(points)),
        ],
        notes=notes,
        example=example,
        # The name comes last, so that a right-to-left name cannot reorder the ID.
        footer=" · ".join(filter(None, [title, student.id, student.name])),
        working=_("How it is worked"),
    )


def html_document(head: Head, fragments: Sequence[str]) -> str:
    """Return a whole HTML page with the questions in `fragments`."""
    template = page_environment("grader.sheets").get_template("sheet.html.j2")
    return template.render(head=head, fragments=fragments, style=STYLE, css_text=_css_text)


def pdf_document(head: Head, questions: Sequence[Mapping[str, Any]], paper: str) -> bytes:
    """Return a sheet as a PDF. Each of `questions` comes from `for_print`."""
    sheet = asdict(head) | {"paper": PAPERS[paper], "questions": questions}
    layout = page_text("grader.sheets", "sheet.typ")
    return to_pdf(layout, sheet=json.dumps(sheet, ensure_ascii=False))


def for_print(
    question: Question, markup: Mapping[str, str], svg: bytes | None, *, solved: bool
) -> dict[str, Any]:
    """A question as sheet.typ reads it, in the current language."""
    parts = [
        {
            "label": part.label,
            "kind": part.kind,
            "prompt": markup[part.prompt],
            "instruction": part.instruction,
            "options": [
                {
                    "letter": option.letter,
                    "text": markup[option.text],
                    "right": solved and option.letter in true_letters(part),
                    "why": option.explanation if solved else "",
                }
                for option in part.options
            ],
            "key": f"{part.label} = {show_answer(part)}" if solved else None,
        }
        for part in question.parts
    ]
    return {
        "number": question.number,
        "title": question.title,
        "worth": points_text(sum(part.points for part in question.parts)),
        "statement": markup[question.statement],
        "figure": svg.decode() if svg else None,
        "parts": parts,
        "solution": markup[question.solution] if solved else None,
    }


def _css_text(text: str) -> str:
    """Escape text for a quoted CSS string, so that a student's name cannot end the string."""
    return "".join(c if c.isalnum() else f"\\{ord(c):x} " for c in text)
