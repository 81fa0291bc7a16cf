"""The gaps of a Moodle cloze question, such as `{1:NUMERICAL:=0.4:0.005~%0%0.2:0.005#...}`."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape

import numpy as np

from grader.banks.bank import BankVariant, decimal_text
from grader.records.questions import Option, Part
from grader.render.question import true_letters


def points_scale(parts: Sequence[Part]) -> int:
    """Return the least factor that gives every gap a whole weight, which is all that Moodle takes.

    Students see the weights as marks, so 1, which keeps the real points, is best.
    """
    points = [Fraction(part.points).limit_denominator(1000) for part in parts]
    whole = math.lcm(*(each.denominator for each in points))
    needed = (
        _gap_count(part) / (each * whole) for part, each in zip(parts, points, strict=True) if each
    )
    return whole * math.ceil(max(needed, default=1))


def gaps(variant: BankVariant, part: Part, weight: int) -> str:
    """Return the cloze markup in which a student answers one part, whose gaps share `weight`."""
    if part.options:
        # Drop-downs cannot show maths, so these are radio buttons and checkboxes.
        form = "MCV" if part.kind == "choice" else "MULTIRESPONSE"
        options = "~".join(
            f"%{option_percent(part, option, whole=True)}%"
            + _escape_in_gap(variant.inline(option.text))
            + _feedback(option.explanation)
            for option in part.options
        )
        return f"<div>{{{weight}:{form}:{options}}}</div>"
    share, left_over = divmod(weight, _gap_count(part))
    boxes = ", ".join(
        _numerical(part, place, share + (place < left_over)) for place in range(_gap_count(part))
    )
    return f"<p>( {boxes} )</p>" if part.kind == "vector" else f"<p>{boxes}</p>"


def option_percent(part: Part, option: Option, *, whole: bool) -> str:
    """Return the percentage of the part's points that choosing `option` earns.

    Where several options may be chosen, one wrong choice cancels all the right ones.
    """
    true = true_letters(part)
    if option.letter not in true:
        return "0" if part.kind == "choice" else "-100"
    if whole:  # older versions of Moodle need whole numbers in a gap, such as 34, 33 and 33
        share, left_over = divmod(100, len(true))
        return str(share + 1 if true.index(option.letter) < left_over else share)
    return decimal_text(round(100 / len(true), 5))


def escape_outside_gaps(html: str) -> str:
    """Escape anything in ordinary text that Moodle would take for the start of a gap."""
    return re.sub(r"\{(?=#\d|\d*:)", "&#123;", html)


def _gap_count(part: Part) -> int:
    return int(np.size(part.answer)) if part.kind == "vector" else 1


def _numerical(part: Part, place: int, weight: int) -> str:
    key = np.atleast_1d(part.answer)[place]
    tolerance = decimal_text(part.tolerance)
    alternatives = [f"={decimal_text(key)}:{tolerance}"]
    known = [wrong for wrong in part.mistakes if np.shape(wrong.value) == np.shape(part.answer)]
    values = np.array([key, *(np.atleast_1d(wrong.value)[place] for wrong in known)])
    for wrong, value in zip(known, values[1:], strict=True):
        # One entry of a vector names a mistake only if nothing else gives that entry.
        if part.kind == "number" or (np.abs(values - value) <= 2 * part.tolerance).sum() == 1:
            alternatives.append(
                f"%0%{decimal_text(value)}:{tolerance}{_feedback(wrong.explanation)}"
            )
    return f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}"


def _feedback(text: str) -> str:
    return f"#{_escape_in_gap(escape(text, quote=False))}" if text else ""


def _escape_in_gap(html: str) -> str:
    """Escape HTML for a gap.

    Moodle decodes entities once, then drops the backslash before each `}` and `#`.
    """
    html = " ".join(html.replace("&", "&amp;").replace("~", "&amp;#126;").split())
    # The span keeps the text from beginning with `=` or `%`, or ending in a backslash.
    return "<span>" + re.sub(r"[}#]", r"\\\g<0>", html) + "</span>"
