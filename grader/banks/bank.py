"""Pools of variants in the form that either LMS takes: HTML with MathJax, and PNG figures."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from grader.i18n import _
from grader.problems.asking import without_functions
from grader.records.questions import Part, Question
from grader.releases.problem_set import ProblemSet
from grader.render.batches import Pick, errors_at_template
from grader.render.cache import cached_figure
from grader.render.html import to_html
from grader.render.question import markdown_of

# An LMS drops our style sheets, and its own styles draw no table borders.
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; margin: 0.6em 0">'


@dataclass(frozen=True)
class Picture:
    """A question's figure as a PNG file."""

    png: bytes

    @property
    def name(self) -> str:
        """The file name. It is a hash, so a second import never replaces another figure."""
        return f"figure-{hashlib.sha256(self.png).hexdigest()[:16]}.png"


@dataclass(frozen=True)
class BankVariant:
    """One typeset variant. Its question holds no functions, so that it can be pickled."""

    question: Question
    index: int  # in the pool, from 0
    html: Mapping[str, str]
    pictures: Mapping[bool, Picture]  # the key is True for the solution's figure

    def inline(self, markdown: str) -> str:
        """Return the HTML of a text, without the <p> tags if it is a single paragraph."""
        html = self.html[markdown]
        alone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
        return html[3:-4] if alone else html

    def prompt(self, part: Part, instruction: str) -> str:
        """Return the HTML of a part's prompt, with its label if there are several parts."""
        note = f" <em>{escape(instruction)}</em>" if instruction else ""
        label = f"<strong>{part.label}.</strong> " if len(self.question.asked) > 1 else ""
        return f'<div style="margin: 0.8em 0">{label}{self.inline(part.prompt)}{note}</div>'

    def earlier_parts(self, part: Part) -> str:
        """Return the HTML of the parts before this one, which it may refer to.

        A part that is a question of its own gets its own variant, so it has to repeat them.
        """
        earlier, asked = "", self.question.asked
        for each in asked[: asked.index(part)]:
            options = "".join(f"<li>{self.inline(option.text)}</li>" for option in each.options)
            earlier += self.prompt(each, "")
            if options:
                earlier += f'<ol type="a">{options}</ol>'
        note = escape(_("The earlier parts, with these numbers. Do not enter their answers here."))
        style = "margin: 0.8em 0; padding-left: 1em; border-left: 3px solid #ccc; color: #555"
        return f'<div style="{style}"><small>{note}</small>{earlier}</div>' if earlier else ""

    def statement(self, folder: str) -> str:
        """Return the HTML of the statement and its figure, which the LMS keeps in `folder`."""
        return self.html[self.question.statement] + self._image(folder, solved=False)

    def solution(self, folder: str) -> str:
        """Return the HTML of the solution and its figure, which the LMS keeps in `folder`."""
        return self.html[self.question.solution] + self._image(folder, solved=True)

    def _image(self, folder: str, *, solved: bool) -> str:
        if not self.pictures:
            return ""
        alt = escape(_("A figure of what the text describes"))
        return f'<p><img src="{folder}/{self.pictures[solved].name}" alt="{alt}" width="340"></p>'


def bank_batch(problems: ProblemSet, picks: list[Pick]) -> dict[Pick, BankVariant]:
    """Typeset a batch of one problem's variants for an LMS."""
    frozen = problems.on_sheet[picks[0][0]]
    questions = {pick: problems.question(frozen, pick[1], pick[2]) for pick in picks}
    with errors_at_template(frozen):
        texts = (text for q in questions.values() for text in markdown_of(q, solved=True))
        converted = to_html(texts, "mathjax")
    html = {text: page.replace("<table>", _TABLE) for text, page in converted.items()}
    variants = {}
    for pick, question in questions.items():
        pictures = {
            solved: Picture(cached_figure(problems, question, solved=solved, kind="png"))
            for solved in ((False, True) if question.figure else ())
        }
        own = {text: html[text] for text in markdown_of(question, solved=True)}
        variants[pick] = BankVariant(without_functions(question), pick[1], own, pictures)
    return variants


def decimals_note(parts: Iterable[Part]) -> str:
    """Return a note that asks for decimals, or "" if no part takes a number.

    An LMS does not read the expressions that answers.txt may hold.
    """
    if all(part.kind not in ("number", "vector") for part in parts):
        return ""
    return f"<p><small>{escape(_('Type decimals, not fractions or expressions.'))}</small></p>"


def to_decimal(value: object) -> Decimal:
    """Convert a number as it prints, so that the ends of a range have no floating-point error."""
    return Decimal(str(value))


def decimal_text(value: object) -> str:
    """Format a number with no exponent, no plus sign and no trailing zeros."""
    return f"{to_decimal(value).normalize() + 0:f}"


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Nest new elements along `a/b/c`. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib = attributes
    return parent


def xml_bytes(root: Element) -> bytes:
    """Return the tree as an indented XML document in UTF-8."""
    ElementTree.indent(root)
    data: bytes = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return data + b"\n"
