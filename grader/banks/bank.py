"""Pools of variants in the form that either LMS takes: HTML with MathJax, and PNG figures."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from grader.i18n import _
from grader.records.questions import Part, Question
from grader.releases.problem_set import ProblemSet
from grader.render.batches import Pick, naming
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.question import markdown_of

# An LMS drops style sheets, and its own gives a table no lines.
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; margin: 0.6em 0">'


@dataclass(frozen=True)
class Picture:
    png: bytes

    @property
    def name(self) -> str:
        """By content, so that a second import never replaces another question's figure."""
        return f"figure-{hashlib.sha256(self.png).hexdigest()[:16]}.png"


@dataclass(frozen=True)
class BankVariant:
    """One variant of a problem. Its question has no functions, so it can leave a worker."""

    question: Question
    index: int  # in the pool, from 0
    html: Mapping[str, str]
    pictures: Mapping[bool, Picture]  # by whether it is solved

    def inline(self, markdown: str) -> str:
        """HTML that sits on one line with its neighbours, where it is one paragraph."""
        html = self.html[markdown]
        alone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
        return html[3:-4] if alone else html

    def prompt(self, part: Part, instruction: str) -> str:
        note = f" <em>{escape(instruction)}</em>" if instruction else ""
        label = f"<strong>{part.label}.</strong> " if len(self.question.parts) > 1 else ""
        return f'<div style="margin: 0.8em 0">{label}{self.inline(part.prompt)}{note}</div>'

    def statement(self, folder: str) -> str:
        return self.html[self.question.statement] + self._image(folder, solved=False)

    def solution(self, folder: str) -> str:
        return self.html[self.question.solution] + self._image(folder, solved=True)

    def _image(self, folder: str, *, solved: bool) -> str:
        if not self.pictures:
            return ""
        alt = escape(_("A figure of what the text describes"))
        return f'<p><img src="{folder}/{self.pictures[solved].name}" alt="{alt}" width="340"></p>'


def bank_batch(problems: ProblemSet, picks: list[Pick]) -> list[BankVariant]:
    frozen = problems.release.problems[picks[0][0]]
    questions = {index: problems.question(frozen, index, language) for _p, index, language in picks}
    with naming(frozen):
        texts = (text for q in questions.values() for text in markdown_of(q, solved=True))
        converted = to_html(texts, "mathjax")
    html = {text: page.replace("<table>", _TABLE) for text, page in converted.items()}
    entries = []
    for index, question in questions.items():
        pictures = {
            solved: Picture(draw_figure(question, solved=solved, kind="png"))
            for solved in ((False, True) if question.figure else ())
        }
        parts = tuple(replace(part, follow=None) for part in question.parts)
        entries.append(
            BankVariant(replace(question, figure=None, parts=parts), index, html, pictures)
        )
    return entries


def decimals_only(parts: Iterable[Part]) -> str:
    """An LMS does not read the expressions that answers.txt may hold."""
    if all(part.options for part in parts):
        return ""
    return f"<p><small>{escape(_('Type decimals, not fractions or expressions.'))}</small></p>"


def exact(value: object) -> Decimal:
    """A number as it prints, so that a range's ends hold no float noise."""
    return Decimal(str(value))


def plain(value: object) -> str:
    """No exponent, no plus sign and no trailing zeros."""
    return f"{exact(value).normalize() + 0:f}"


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Nest new elements along `a/b/c`. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def xml_bytes(root: Element) -> bytes:
    ElementTree.indent(root)
    data: bytes = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return data + b"\n"
