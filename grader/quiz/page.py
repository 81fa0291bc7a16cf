"""The offline practice page: one file that holds its variants, their keys and a small script."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.i18n import _, current_language, say, speaking
from grader.overwriting import require_overwritable
from grader.problems.asking import ask
from grader.problems.numbers import show_answer
from grader.problems.problem import Problem
from grader.quiz.page_marking import if_picked, marking_data
from grader.quiz.publishing import Pool
from grader.records.questions import Part, Question
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.pages import page_environment, page_text
from grader.render.question import STYLE, markdown_of, true_letters

_GENERATOR = b'<meta name="generator" content="mldrills quiz">'


def require_replaceable(path: Path) -> None:
    """Raise `InputError` unless `path` is free, empty or an earlier practice page."""
    require_overwritable(
        path,
        lambda page: not page or _GENERATOR in page[:1000],
        "is not a practice page",
        "Name a new file.",
    )


def page_records(language: str, pools: Sequence[Pool]) -> list[list[dict[str, Any]]]:
    """The variants of each pool, as practice.js reads them."""
    asked = [[ask(problem, one, language, n) for one in variants] for problem, variants, n in pools]
    html = to_html(text for pool in asked for q in pool for text in markdown_of(q, solved=True))
    with speaking(language):
        return [[_record(question, html) for question in pool] for pool in asked]


def practice_page(course: Course, records: Mapping[Problem, list[dict[str, Any]]]) -> str:
    """The whole page as HTML, in the current language, from each problem's `page_records`."""
    menu: dict[str, list[tuple[int, str]]] = {}
    for index, (problem, variants) in enumerate(records.items()):
        topic = say(course.topic(problem.topic).title)
        menu.setdefault(topic, []).append((index, f"{index + 1}. {variants[0]['title']}"))
    # MathML and SVG are verbose, so compression makes the page about a tenth of the size.
    packed = gzip.compress(json.dumps([*records.values()]).encode(), compresslevel=6, mtime=0)
    template = page_environment("grader.quiz").get_template("practice.html.j2")
    return template.render(
        language=current_language(),
        title=course.title(),
        menu=menu,
        bank=base64.b64encode(packed).decode(),
        style=STYLE + page_text("grader.quiz", "practice.css"),
        script=page_text("grader.quiz", "practice.js"),
    )


def _record(question: Question, html: Mapping[str, str]) -> dict[str, Any]:
    forms = (False, True) if question.figure else ()
    return {
        "title": question.title,
        "statement": html[question.statement],
        "parts": [_part(question, part, html) for part in question.parts],
        "solution": html[question.solution],
        "figures": [draw_figure(question, solved=solved).decode() for solved in forms],
    }


def _part(question: Question, part: Part, html: Mapping[str, str]) -> dict[str, Any]:
    """What practice.js shows of a part, and what it marks it by."""
    return {
        "label": part.label,
        "kind": part.kind,
        "prompt": html[part.prompt],
        "instruction": part.instruction,
        "key": _("The answer is {answer}.", answer=show_answer(part)),
        "options": [
            {
                "letter": option.letter,
                "text": html[option.text],
                "true": option.letter in true_letters(part),
                "why": option.explanation,
                "verdict": if_picked(question, part, option.letter),
            }
            for option in part.options
        ],
        **marking_data(question, part),
    }
