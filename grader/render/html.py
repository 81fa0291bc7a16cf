"""Markdown with $maths$ as HTML."""

import re
from collections.abc import Iterable
from typing import Literal
from xml.etree import ElementTree

from grader.render.pandoc import convert

# A formula in a line of text, and the punctuation or Korean particle that is attached to it.
_INLINE_FORMULA = re.compile(
    r'(<math display="inline"[^>]*>)<semantics>(.*?)<annotation.*?</math>([.,;:?)가-힣]{,4})', re.S
)
_BREAKS_AFTER = set("=≈<>≤≥≠⇒+−,")
_DEPTH_CHANGE = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
# Both lengths count the characters that are shown.
_LONGEST_UNSPLIT = 22  # a longer formula may not fit on a phone's line
_SHORTEST_PIECE = 10


def to_html(
    pieces: Iterable[str], maths: Literal["mathml", "mathjax"] = "mathml"
) -> dict[str, str]:
    """The HTML of each distinct piece of Markdown, from one call of pandoc."""
    html = convert(pieces, "--to=html", f"--{maths}", bold="<p><strong>{}</strong></p>")
    return {piece: let_formulas_wrap(text) for piece, text in html.items()}


def let_formulas_wrap(html: str) -> str:
    """The HTML with line breaks allowed in its inline MathML, which is in pandoc's form."""
    return _INLINE_FORMULA.sub(_with_line_breaks, html)


def _with_line_breaks(formula: re.Match[str]) -> str:
    """Let a long formula wrap, and keep the punctuation after it on the same line.

    Browsers never break a line inside a formula, and may always break it just after one.
    """
    opening, body, attached = formula.groups()
    *first, last = (f"{opening}{piece}</math>" for piece in _split_formula(body))
    if attached:
        last = f'<span style="white-space: nowrap">{last}{attached}</span>'
    return "".join(first) + last


def _split_formula(mathml: str) -> list[str]:
    """Split a long formula after its operators, outside brackets where that is possible."""
    if len(re.sub(r"<[^>]*>", "", mathml)) <= _LONGEST_UNSPLIT or not mathml.startswith("<mrow>"):
        return [mathml]
    pieces, length, depth, after_operand = [""], 0, 0, False
    for term in ElementTree.fromstring(mathml):
        pieces[-1] += ElementTree.tostring(term, encoding="unicode", short_empty_elements=False)
        length += len("".join(term.itertext()))
        depth += _DEPTH_CHANGE.get(term.text or "", 0)
        if term.text in _BREAKS_AFTER and after_operand and length >= _SHORTEST_PIECE + 6 * depth:
            pieces.append("")
            length = 0
        after_operand = term.tag != "mo" or term.get("form") == "postfix"
    return [piece for piece in pieces if piece]
