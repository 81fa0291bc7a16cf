"""Markdown with $maths$ as HTML."""

import re
from collections.abc import Iterable
from typing import Literal
from xml.etree import ElementTree

from grader.render.pandoc import convert

# A formula in a line of text, and the punctuation or Korean particle that is attached to it.
_IN_LINE = re.compile(
    r'(<math display="inline"[^>]*>)<semantics>(.*?)<annotation.*?</math>([.,;:?)가-힣]{,4})', re.S
)
_BREAKS_AFTER = set("=≈<>≤≥≠⇒+−,")
# In characters shown: a formula that may outgrow a phone's line, and the least of a piece of it.
_LONG, _PIECE = 22, 10


def to_html(
    pieces: Iterable[str], maths: Literal["mathml", "mathjax"] = "mathml"
) -> dict[str, str]:
    """The HTML of each distinct piece of Markdown, from one call of pandoc."""
    html = convert(pieces, "--to=html", f"--{maths}", bold="<p><strong>{}</strong></p>")
    return {piece: _IN_LINE.sub(_wrapping, text) for piece, text in html.items()}


def _wrapping(formula: re.Match[str]) -> str:
    """Browsers never break a line inside a formula, and may always break it just after one."""
    opening, body, attached = formula.groups()
    *first, last = (f"{opening}{piece}</math>" for piece in _cut(body))
    if attached:
        last = f'<span style="white-space: nowrap">{last}{attached}</span>'
    return "".join(first) + last


def _cut(mathml: str) -> list[str]:
    """A long formula in pieces that end in a sign, outside brackets where that is possible."""
    if len(re.sub(r"<[^>]*>", "", mathml)) <= _LONG or not mathml.startswith("<mrow>"):
        return [mathml]
    pieces, length, depth, after_operand = [""], 0, 0, False
    for term in ElementTree.fromstring(mathml):
        pieces[-1] += ElementTree.tostring(term, encoding="unicode", short_empty_elements=False)
        length += len("".join(term.itertext()))
        depth += (term.text in ("(", "[", "{")) - (term.text in (")", "]", "}"))
        if term.text in _BREAKS_AFTER and after_operand and length >= _PIECE + 6 * depth:
            pieces.append("")
            length = 0
        after_operand = term.tag != "mo" or term.get("form") == "postfix"
    return [piece for piece in pieces if piece]
