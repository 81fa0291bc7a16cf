"""Moodle XML: a category for each problem, with a question for each variant."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element
from xml.sax.saxutils import unescape

from grader.banks.bank import BankVariant, Picture, add, decimal_text, decimals_note, xml_bytes
from grader.banks.checksum import BLANK_CHECKSUM
from grader.banks.cloze import escape_outside_gaps, gaps, option_percent, points_scale
from grader.i18n import _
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
        heading = f"{first.number:02} {first.title}"
        if first.parts:
            points = sum(part.points for part in first.parts)
            _category(quiz, f"{title} [{draw}]", f"{heading} ({points_text(points)})")
            for variant in pool:
                _question(quiz, variant)
        # A cloze question cannot hold an essay, so a written part is a question of its own.
        for place, part in enumerate(first.written):
            name = f"{heading}: {part.label} ({points_text(part.points)})"
            _category(quiz, f"{title} [{draw}]", name)
            for variant in pool:
                _essay(quiz, variant, variant.question.written[place])
    return _with_cdata(quiz) + b"<!-- " + BLANK_CHECKSUM + b" -->\n"


def _with_cdata(quiz: Element) -> bytes:
    """Return the XML with its texts in CDATA: Moodle drops a space that stands between entities."""

    def unescaped(text: re.Match[str]) -> str:
        # `]]>` would end the section, so it is split between two.
        return f"<text><![CDATA[{unescape(text[1]).replace(']]>', ']]]]><![CDATA[>')}]]></text>"

    return re.sub(r"<text>([^<]*)</text>", unescaped, xml_bytes(quiz).decode()).encode()


def _category(quiz: Element, *names: str) -> None:
    path = "/".join(name.replace("/", "//") for name in names)
    add(add(quiz, "question", type="category"), "category/text", f"$course$/top/{path}")


def _new_question(quiz: Element, form: str, variant: BankVariant, text: str) -> Element:
    question = variant.question
    element = add(quiz, "question", type=form)
    add(element, "name/text", f"{question.number:02} {question.title} v{variant.index + 1:03}")
    _html_field(element, "questiontext", text, variant.pictures.get(False))
    _html_field(element, "generalfeedback", variant.solution(_FILES), variant.pictures.get(True))
    return element


def _essay(quiz: Element, variant: BankVariant, part: Part) -> None:
    text = variant.statement(_FILES) + variant.earlier_parts(part) + variant.prompt(part, "")
    element = _new_question(quiz, "essay", variant, text)
    add(element, "defaultgrade", decimal_text(part.points))
    # A photo of handwritten work may stand in for the text.
    settings = {"responseformat": "editor", "responserequired": "0", "responsefieldlines": "15"}
    for tag, value in (settings | {"attachments": "3", "attachmentsrequired": "0"}).items():
        add(element, tag, value)
    _html_field(element, "graderinfo", variant.html[str(part.answer)])
    _html_field(element, "responsetemplate", "")


def _question(quiz: Element, variant: BankVariant) -> None:
    question, part = variant.question, variant.question.parts[0]
    if (
        len(question.parts) > 1
        or part.kind == "vector"
        or len(true_letters(part)) > _MAX_TRUE_OPTIONS
    ):
        form, text = "cloze", escape_outside_gaps(variant.statement(_FILES))
        scale, points = points_scale(question.parts), sum(each.points for each in question.parts)
        for each in question.parts:
            text += escape_outside_gaps(variant.prompt(each, each.precision or each.instruction))
            # Moodle divides by the sum of the weights, so they must not all be 0.
            text += gaps(variant, each, round(each.points * scale) if points else 1)
        if scale > 1:
            note = _(
                "This question is worth {points}. Each box's mark is shown {scale} times as large.",
                points=points_text(points),
                scale=scale,
            )
            text += f"<p><small>{escape(note)}</small></p>"
    else:
        form = "multichoice" if part.options else "numerical"
        text = variant.statement(_FILES) + variant.prompt(part, part.instruction)
    element = _new_question(quiz, form, variant, text + decimals_note(question.parts))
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
