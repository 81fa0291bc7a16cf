"""One student's sheet, or its worked solutions, put together from typeset questions."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from grader.course.settings import in_language
from grader.i18n import _, current_language
from grader.problems.numbers import short, show_answer
from grader.problems.written_file import written_note
from grader.records.questions import Question
from grader.releases.problem_set import ProblemSet
from grader.render.html import to_html
from grader.render.pages import page_environment, page_text
from grader.render.pdf import to_pdf, to_typst
from grader.render.question import STYLE, instruction, points_note, points_text, true_letters
from grader.submissions.roster import RosterStudent

PAPERS = {"a4": "a4", "letter": "us-letter"}  # as Typst names them
_MOST_LINES = 20  # ruled for a written answer


@dataclass(frozen=True)
class Head:
    """All that a document says besides its questions."""

    language: str
    solved: bool
    course: str
    title: str
    fields: list[tuple[str, str]]
    instructions: str  # the instructor's own, in Markdown
    notes: list[str]
    example: str
    footer: str
    working: str


def head_of(problems: ProblemSet, student: RosterStudent, *, solved: bool, practice: bool) -> Head:
    """Return the title, student details and instructions of a sheet, in the current language."""
    course = problems.course
    title = course.title(problems.release.assignment)
    if practice:
        title = _("{title} (practice)", title=title)
    notes, example, instructions = [], "", ""
    if solved:
        title = _("{title}: worked solutions", title=title)
    elif practice:
        notes = [_("This sheet is for practice. Do not hand it in.")]
    elif own := in_language(problems.settings.instructions):
        instructions = own
    else:
        notes, example = _how_to_hand_in(problems, student.id)
    if not practice and (note := points_note(problems)):
        notes.append(note)
    return Head(
        language=current_language(),
        solved=solved,
        course=course.title(),
        title=title,
        fields=[
            (_("Full name"), student.name),
            (_("ID no."), student.id),
            (_("Points on this sheet"), short(problems.points("answer", "written"))),
        ],
        instructions=instructions,
        notes=notes,
        example=example,
        # The name comes last, so that a right-to-left name cannot reorder the ID.
        footer=" · ".join(filter(None, [title, student.id, student.name])),
        working=_("How it is worked"),
    )


def _how_to_hand_in(problems: ProblemSet, student: str) -> tuple[list[str], str]:
    """The usual instructions, and the start of an answers.txt."""
    notes, example = [], ""
    if typed := problems.labels("answer"):
        notes = [
            _("Hand in a text file named answers.txt: your ID, then a line for each label."),
            _("Write a number or an expression such as 3/sqrt(2), or the letters of your options."),
        ]
        example = "\n".join([f"student = {student}", *(f"{label} = ..." for label in typed[:2])])
    if written := problems.labels("written"):
        notes.append(written_note(written))
    return notes, example


def html_document(head: Head, fragments: Sequence[str]) -> str:
    """Return a whole HTML page with the questions in `fragments`."""
    template = page_environment("grader.sheets").get_template("sheet.html.j2")
    own = _typeset(head.instructions, to_html)
    return template.render(
        head=head, instructions=own, fragments=fragments, style=STYLE, css_text=_css_text
    )


def pdf_document(head: Head, questions: Sequence[Mapping[str, Any]], paper: str) -> bytes:
    """Return a sheet as a PDF. Each of `questions` comes from `for_print`."""
    sheet = asdict(head) | {"paper": PAPERS[paper], "questions": questions}
    sheet["instructions"] = _typeset(head.instructions, to_typst)
    layout = page_text("grader.sheets", "sheet.typ")
    return to_pdf(layout, sheet=json.dumps(sheet, ensure_ascii=False))


def for_print(
    question: Question, markup: Mapping[str, str], svg: bytes | None, *, solved: bool
) -> dict[str, Any]:
    """A question as sheet.typ reads it, in the current language."""
    parts = [
        {
            "label": part.label if question.topic else "",
            "kind": part.kind,
            "prompt": markup[part.prompt],
            "instruction": instruction(question, part),
            "options": [
                {
                    "letter": option.letter,
                    "text": markup[option.text],
                    "right": solved and option.letter in true_letters(part),
                    "why": option.explanation if solved else "",
                }
                for option in part.options
            ],
            "key": f"{part.label} = {show_answer(part)}"
            if solved and part in question.parts
            else None,
            "guide": markup[str(part.answer)] if solved and part in question.written else "",
            "lines": min(6 + 2 * round(part.points), _MOST_LINES),
        }
        for part in question.asked
    ]
    return {
        "label": question.label,
        "title": question.title,
        "worth": points_text(question.points),
        "statement": markup[question.statement],
        "figure": svg.decode() if svg else None,
        "parts": parts,
        "solution": markup[question.solution] if solved and question.solution else None,
    }


@cache
def _typeset(markdown: str, convert: Callable[[list[str]], dict[str, str]]) -> str:
    return convert([markdown])[markdown] if markdown else ""


def _css_text(text: str) -> str:
    """Escape text for a quoted CSS string, so that a student's name cannot end the string."""
    return "".join(c if c.isalnum() else f"\\{ord(c):x} " for c in text)
