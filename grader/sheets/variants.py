"""Typesetting each variant once, however many students have it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from grader.i18n import speaking
from grader.problems.numbers import show_answer
from grader.releases.problem_set import ProblemSet
from grader.render.batches import Pick, errors_at_template
from grader.render.cache import cached_figure
from grader.render.html import to_html
from grader.render.pdf import to_typst
from grader.render.question import fragment, markdown_of
from grader.sheets.documents import for_print
from grader.sheets.key import key_entry


@dataclass(frozen=True)
class Typeset:
    """One variant in one language. In `html` and `printed`, the key True is the solved form."""

    key: str
    answers: dict[str, str]  # by label, as a student would type them
    html: dict[bool, str]
    printed: dict[bool, dict[str, Any]]


def typeset_batch(
    problems: ProblemSet, picks: list[Pick], formats: Collection[str]
) -> dict[Pick, Typeset]:
    """Typeset a batch of one problem's variants in each format, both unsolved and solved."""
    frozen = problems.on_sheet[picks[0][0]]
    questions = {pick: problems.question(frozen, pick[1], pick[2]) for pick in picks}
    texts = [text for question in questions.values() for text in markdown_of(question, solved=True)]
    with errors_at_template(frozen):
        html = to_html(texts) if "html" in formats else None
        markup = to_typst(texts) if "pdf" in formats else None
    done = {}
    for pick, question in questions.items():
        _place, _index, language = pick
        answers = {part.label: show_answer(part) for part in question.parts}
        done[pick] = typeset = Typeset(key_entry(question), answers, html={}, printed={})
        for solved in (False, True):
            svg = cached_figure(problems, question, solved=solved) if question.figure else None
            with speaking(language):
                if html is not None:
                    typeset.html[solved] = fragment(question, html, svg, solved=solved)
                if markup is not None:
                    typeset.printed[solved] = for_print(question, markup, svg, solved=solved)
    return done
