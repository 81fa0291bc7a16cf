"""A question's Markdown as HTML, with its formulas as Unicode text. It needs no pandoc.

A class has thousands of questions that differ only in their numbers. So each text and each formula
is converted once with stand-ins for its numbers, which are then put back.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.course.maths import MATHS, is_formula
from grader.records.questions import Option, Part
from grader.render.text_maths import formula

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_FORMULA = "$\ue000$"  # it keeps its dollar signs, so emphasis around it parses as in pandoc
_NUMBER = re.compile(r"(?<![\w^.])(?<![_^]\{)[0-9]+(?:\.[0-9]+)?")
_FIRST_STAND_IN = 7_770_000
_STAND_IN = re.compile(r"777[0-9]{4}")


@lru_cache(maxsize=20_000)
def text_html(markdown: str) -> Markup:
    """Convert an author's text."""
    formulas = []

    def set_aside(found: re.Match[str]) -> str:
        if not is_formula(found):
            return found[0]
        text = escape(_by_pattern(formula, found["display"] or found["inline"]))
        formulas.append(f'<span class="{"display" if found["display"] else "maths"}">{text}</span>')
        return _FORMULA

    between = _by_pattern(_html, MATHS.sub(set_aside, markdown)).split(_FORMULA)
    return Markup("".join(map("".join, zip(between, [*formulas, ""], strict=False))))


def part_html(part: Part) -> Markup:
    """What a part asks, with its options. It gives away no key."""
    return _part_html(part.prompt, part.precision, part.options)


@lru_cache(maxsize=20_000)
def _part_html(prompt: str, precision: str, options: tuple[Option, ...]) -> Markup:
    rows = (f"<li><b>({one.letter})</b> <div>{text_html(one.text)}</div></li>" for one in options)
    listed = f'<ul class="options">{"".join(rows)}</ul>' if options else ""
    note = f'<p class="soft">{escape(precision)}</p>' if precision else ""
    return Markup(f'<div class="asked">{text_html(prompt)}{note}{listed}</div>')


def _by_pattern(convert: Callable[[str], str], text: str) -> str:
    """Convert the text by way of its pattern, unless converting that alters a stand-in."""
    numbers: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        numbers.append(found[0])
        return str(_FIRST_STAND_IN + len(numbers) - 1)

    pattern = convert(_NUMBER.sub(stand_in, text))
    if [int(one) - _FIRST_STAND_IN for one in _STAND_IN.findall(pattern)] != [*range(len(numbers))]:
        return convert(text)
    return _STAND_IN.sub(lambda found: numbers[int(found[0]) - _FIRST_STAND_IN], pattern)


@lru_cache(maxsize=20_000)
def _html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))
