"""Moodle XML: a category for each problem, with a question for each variant."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element

from grader.banks.bank import BankVariant, Picture, add, decimal_text, decimals_note, xml_bytes
from grader.banks.cloze import escape_outside_gaps, gap_weights, gaps, option_percent
from grader.banks.stamp import BLANK_CHECKSUM
from grader.records.questions import Part
from grader.render.question import points_text, true_letters

_FILES = "@@PLUGINFILE@@"
# A multichoice question takes only percentages from a fixed list, whose even shares end at 1/10.
_MAX_TRUE_OPTIONS = 10
# Moodle's emoticon filter would show the end of P(y) as a thumbs-up.
_EMOTICON = re.compile(r"(?<!\\)\((?=(?:[ynh ]|yes|no)\))", re.IGNORECASE)


def moodle_xml(title: str, draw: str, pools: Sequence[Sequence[BankVariant]]) -> bytes:
    """Return the XML file that Moodle imports.

    An import only adds questions, so `draw` goes into the category's name to keep a new draw apart
    from the old one.
    """
    quiz = Element("quiz")
    for pool in pools:
        first = pool[0].question
        worth = points_text(sum(part.points for part in first.parts))
        names = (f"{title} [{draw}]", f"{first.number:02} {first.title} ({worth})")
        path = "/".join(name.replace("/", "//") for name in names)
        add(add(quiz, "question", type="category"), "category/text", f"$course$/top/{path}")
        for variant in pool:
            _question(quiz, variant)
    return xml_bytes(quiz) + b"<!-- " + BLANK_CHECKSUM + b" -->\n"


def _question(quiz: Element, variant: BankVariant) -> None:
    question, part = variant.question, variant.question.parts[0]
    if (
        len(question.parts) > 1
        or part.kind == "vector"
        or len(true_letters(part)) > _MAX_TRUE_OPTIONS
    ):
        form, text = "cloze", escape_outside_gaps(variant.statement(_FILES))
        for each, weight in zip(question.parts, gap_weights(question.parts), strict=True):
            text += escape_outside_gaps(variant.prompt(each, each.precision or each.instruction))
            text += gaps(variant, each, weight)
    else:
        form = "multichoice" if part.options else "numerical"
        text = variant.statement(_FILES) + variant.prompt(part, part.instruction)
    element = add(quiz, "question", type=form)
    add(element, "name/text", f"{question.number:02} {question.title} v{variant.index + 1:03}")
    _html_field(
        element, "questiontext", text + decimals_note(question.parts), variant.pictures.get(False)
    )
    _html_field(element, "generalfeedback", variant.solution(_FILES), variant.pictures.get(True))
    if form != "cloze":  # a cloze question's mark is the sum of its gaps' weights
        add(element, "defaultgrade", decimal_text(part.points))
    if form == "numerical":
        _numbers(element, part)
    elif form == "multichoice":
        _options(element, variant, part)


def _numbers(element: Element, part: Part) -> None:
    """Add the key and the known mistakes. Moodle takes the first match, so the key is first."""
    wrong = [("0", mistake.value, mistake.explanation) for mistake in part.mistakes]
    for fraction, value, explanation in [("100", part.answer, ""), *wrong]:
        answer = add(element, "answer", fraction=fraction)
        add(answer, "text", decimal_text(value))
        add(answer, "tolerance", decimal_text(part.tolerance))
        _html_field(answer, "feedback", escape(explanation))


def _options(element: Element, variant: BankVariant, part: Part) -> None:
    add(element, "single", "true" if part.kind == "choice" else "false")
    add(element, "shuffleanswers", "false")  # a variant's options are in their drawn order
    add(element, "answernumbering", "abc")
    for option in part.options:
        answer = add(
            element, "answer", fraction=option_percent(part, option, whole=False), format="html"
        )
        _text(answer, variant.inline(option.text))
        _html_field(answer, "feedback", escape(option.explanation))


def _html_field(parent: Element, tag: str, html: str, picture: Picture | None = None) -> None:
    field = add(parent, tag, format="html")
    _text(field, html)
    if picture:
        data = b64encode(picture.png).decode()
        add(field, "file", data, name=picture.name, path="/", encoding="base64")


def _text(field: Element, html: str) -> None:
    add(field, "text", _EMOTICON.sub("&lpar;", html))
