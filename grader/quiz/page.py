"""The offline practice page: one file that holds its variants, their keys and a small script."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.i18n import _, current_language, say
from grader.overwriting import require_overwritable
from grader.problems.asking import ask
from grader.problems.numbers import show_answer
from grader.problems.problem import Problem, load_problem
from grader.quiz.page_marking import if_picked, marking_data
from grader.records.questions import Part, Question, Variant
from grader.releases.problem_set import ProblemSet
from grader.render.batches import Track
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.pages import page_environment, page_text
from grader.render.question import STYLE, markdown_of, true_letters
from grader.render.workers import Workers

# A problem's questions, each with its unsolved and solved figure as SVG, or with no figures.
Illustrated = list[tuple[Question, list[str]]]
_GENERATOR = b'<meta name="generator" content="mldrills quiz">'


def require_replaceable(path: Path) -> None:
    """Raise `InputError` unless `path` is free, empty or an earlier practice page."""
    require_overwritable(
        path,
        lambda page: not page or _GENERATOR in page[:1000],
        "is not a practice page",
        "Name a new file.",
    )


def illustrated(
    workers: Workers, chosen: Mapping[Problem, Sequence[Variant]], track: Track
) -> list[Illustrated]:
    """Turn each problem's variants into questions in the current language, with their figures."""
    language = current_language()
    tasks = [(problem.topic, problem.name, variants) for problem, variants in chosen.items()]
    drawn = workers.map(partial(_figures, language), tasks)
    # Other processes draw the figures meanwhile.
    asked = [
        [ask(problem, variant, language, number) for variant in variants]
        for number, (problem, variants) in enumerate(chosen.items(), 1)
    ]
    pairs = zip(asked, track(drawn, "Drawing figures", len(tasks)), strict=True)
    return [list(zip(questions, figures, strict=True)) for questions, figures in pairs]


def _figures(
    language: str, whole: ProblemSet, task: tuple[str, str, Sequence[Variant]]
) -> list[list[str]]:
    topic, name, variants = task
    problem = load_problem(whole.course, topic, name)
    if not problem.figure:
        return [[] for _variant in variants]
    questions = (ask(problem, variant, language) for variant in variants)
    return [[draw_figure(q, solved=solved).decode() for solved in (False, True)] for q in questions]


def practice_page(course: Course, problems: Sequence[Illustrated]) -> str:
    """Return the whole practice page as HTML, in the current language."""
    questions = [question for variants in problems for question, _figures in variants]
    html = to_html(text for question in questions for text in markdown_of(question, solved=True))
    bank = [
        [
            {
                "title": question.title,
                "statement": html[question.statement],
                "parts": [_part(question, part, html) for part in question.parts],
                "solution": html[question.solution],
                "figures": figures,
            }
            for question, figures in variants
        ]
        for variants in problems
    ]
    menu: dict[str, list[tuple[int, str]]] = {}
    for index, variants in enumerate(problems):
        question, _figures = variants[0]
        topic = say(course.topic(question.topic).title)
        menu.setdefault(topic, []).append((index, f"{question.number}. {question.title}"))
    # MathML and SVG are verbose, so compression makes the page about a tenth of the size.
    packed = gzip.compress(json.dumps(bank, ensure_ascii=False).encode(), mtime=0)
    template = page_environment("grader.quiz").get_template("practice.html.j2")
    return template.render(
        language=current_language(),
        title=course.title(),
        menu=menu,
        bank=base64.b64encode(packed).decode(),
        style=STYLE + page_text("grader.quiz", "practice.css"),
        script=page_text("grader.quiz", "practice.js"),
    )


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
