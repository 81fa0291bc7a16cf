"""The gaps of a Moodle cloze question, such as `{1:NUMERICAL:=0.4:0.005~%0%0.2:0.005#...}`."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape

import numpy as np

from grader.banks.bank import BankVariant, plain
from grader.records.questions import Option, Part
from grader.render.question import true_letters


def gap_weights(parts: Sequence[Part]) -> list[int]:
    """The weight of each gap of each part: whole numbers in proportion to the points."""
    shares = [Fraction(part.points).limit_denominator(1000) / _gap_count(part) for part in parts]
    scale = math.lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def gaps(entry: BankVariant, part: Part, weight: int) -> str:
    if part.options:
        # Drop-downs show no maths, so these are radio buttons and boxes.
        form = "MCV" if part.kind == "choice" else "MULTIRESPONSE"
        options = "~".join(
            f"%{percent(part, option, whole=True)}%{_inside(entry.inline(option.text))}"
            + _feedback(option.explanation)
            for option in part.options
        )
        return f"<div>{{{weight}:{form}:{options}}}</div>"
    boxes = ", ".join(_numerical(part, place, weight) for place in range(_gap_count(part)))
    return f"<p>( {boxes} )</p>" if part.kind == "vector" else f"<p>{boxes}</p>"


def percent(part: Part, option: Option, *, whole: bool) -> str:
    """Among several to choose, one wrong tick cancels all the right ones."""
    true = true_letters(part)
    if option.letter not in true:
        return "0" if part.kind == "choice" else "-100"
    if whole:  # as older Moodles require inside a gap: 34, 33 and 33
        return str(100 // len(true) + (true.index(option.letter) < 100 % len(true)))
    return plain(round(100 / len(true), 5))


def outside(html: str) -> str:
    """Text beside the gaps, with nothing in it that Moodle would take for one."""
    return re.sub(r"\{(?=#\d|\d*:)", "&#123;", html)


def _gap_count(part: Part) -> int:
    return int(np.size(part.answer)) if part.kind == "vector" else 1


def _numerical(part: Part, place: int, weight: int) -> str:
    key = np.atleast_1d(part.answer)[place]
    tolerance = plain(part.tolerance)
    alternatives = [f"={plain(key)}:{tolerance}"]
    known = [wrong for wrong in part.mistakes if np.shape(wrong.value) == np.shape(part.answer)]
    values = np.array([key, *(np.atleast_1d(wrong.value)[place] for wrong in known)])
    for wrong, value in zip(known, values[1:], strict=True):
        # One entry of a vector names a mistake only if nothing else gives that entry.
        if part.kind == "number" or (np.abs(values - value) <= 2 * part.tolerance).sum() == 1:
            alternatives.append(f"%0%{plain(value)}:{tolerance}{_feedback(wrong.explanation)}")
    return f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}"


def _feedback(text: str) -> str:
    return f"#{_inside(escape(text, quote=False))}" if text else ""


def _inside(html: str) -> str:
    """Moodle decodes entities once, then drops the backslash before each `}` and `#`."""
    html = " ".join(html.replace("&", "&amp;").replace("~", "&amp;#126;").split())
    # In a span, it neither begins with `=` or `%` nor ends in a backslash.
    return "<span>" + re.sub(r"[}#]", r"\\\g<0>", html) + "</span>"
