"""Moodle XML: a category for each problem, with a question for each variant."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element

from grader.banks.bank import BankVariant, Picture, add, decimals_only, plain, xml_bytes
from grader.banks.cloze import gap_weights, gaps, outside, percent
from grader.banks.stamp import BLANK
from grader.records.questions import Part
from grader.render.question import points_text, true_letters

_FILES = "@@PLUGINFILE@@"
# A multichoice question takes only listed percentages, which run down to a tenth each.
_MOST_TRUE = 10
# Moodle's emoticon filter would show the end of P(y) as a thumb.
_EMOTICON = re.compile(r"(?<!\\)\((?=(?:[ynh ]|yes|no)\))", re.IGNORECASE)


def moodle_xml(title: str, draw: str, pools: Sequence[Sequence[BankVariant]]) -> bytes:
    """An import only adds questions, so `draw` keeps a new draw out of the old categories."""
    quiz = Element("quiz")
    for pool in pools:
        first = pool[0].question
        worth = points_text(sum(part.points for part in first.parts))
        names = (f"{title} [{draw}]", f"{first.number:02} {first.title} ({worth})")
        path = "/".join(name.replace("/", "//") for name in names)
        add(add(quiz, "question", type="category"), "category/text", f"$course$/top/{path}")
        for entry in pool:
            _question(quiz, entry)
    return xml_bytes(quiz) + b"<!-- " + BLANK + b" -->\n"


def _question(quiz: Element, entry: BankVariant) -> None:
    question, part = entry.question, entry.question.parts[0]
    if len(question.parts) > 1 or part.kind == "vector" or len(true_letters(part)) > _MOST_TRUE:
        form, text = "cloze", outside(entry.statement(_FILES))
        for each, weight in zip(question.parts, gap_weights(question.parts), strict=True):
            text += outside(entry.prompt(each, each.precision or each.instruction))
            text += gaps(entry, each, weight)
    else:
        form = "multichoice" if part.options else "numerical"
        text = entry.statement(_FILES) + entry.prompt(part, part.instruction)
    element = add(quiz, "question", type=form)
    add(element, "name/text", f"{question.number:02} {question.title} v{entry.index + 1:03}")
    _rich(element, "questiontext", text + decimals_only(question.parts), entry.pictures.get(False))
    _rich(element, "generalfeedback", entry.solution(_FILES), entry.pictures.get(True))
    if form != "cloze":  # whose mark is the sum of its gaps' weights
        add(element, "defaultgrade", plain(part.points))
    if form == "numerical":
        _numbers(element, part)
    elif form == "multichoice":
        _options(element, entry, part)


def _numbers(element: Element, part: Part) -> None:
    """The first answer that matches wins, so the key comes first."""
    wrong = [("0", mistake.value, mistake.explanation) for mistake in part.mistakes]
    for fraction, value, explanation in [("100", part.answer, ""), *wrong]:
        answer = add(element, "answer", fraction=fraction)
        add(answer, "text", plain(value))
        add(answer, "tolerance", plain(part.tolerance))
        _rich(answer, "feedback", escape(explanation))


def _options(element: Element, entry: BankVariant, part: Part) -> None:
    add(element, "single", "true" if part.kind == "choice" else "false")
    add(element, "shuffleanswers", "false")  # a variant's options are in their drawn order
    add(element, "answernumbering", "abc")
    for option in part.options:
        answer = add(element, "answer", fraction=percent(part, option, whole=False), format="html")
        _text(answer, entry.inline(option.text))
        _rich(answer, "feedback", escape(option.explanation))


def _rich(parent: Element, tag: str, html: str, picture: Picture | None = None) -> None:
    field = add(parent, tag, format="html")
    _text(field, html)
    if picture:
        data = b64encode(picture.png).decode()
        add(field, "file", data, name=picture.name, path="/", encoding="base64")


def _text(field: Element, html: str) -> None:
    add(field, "text", _EMOTICON.sub("&lpar;", html))
