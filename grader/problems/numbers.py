"""Numbers as a textbook prints them."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import numpy as np

from grader.records.questions import Part

SHOWN_PLACES = 4


def fixed(value: Any, places: int) -> str:
    """Exactly this many decimals, halves rounded away from zero, and no `-0.00`."""
    if np.ndim(value):
        return "(" + ", ".join(fixed(entry, places) for entry in value) + ")"
    if not np.isfinite(value):
        raise ValueError(f"{value} cannot be shown as a number")
    rounded = Decimal(f"{float(value):.14g}").quantize(
        Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=400)
    )
    return f"{abs(rounded) if rounded == 0 else rounded:f}"


def short(value: Any) -> str:
    """At most four decimals and no trailing zeros; a vector goes in brackets."""
    if isinstance(value, int | float | np.integer) and -1e14 < value < 1e14 and value % 1 == 0:
        return str(int(value))  # most numbers are whole, and `fixed` is slow
    if np.ndim(value):
        return "(" + ", ".join(map(short, value)) + ")"
    return fixed(value, SHOWN_PLACES).rstrip("0").rstrip(".")


def paren(value: Any) -> str:
    """A factor or a base: `(-3)`, but `3`."""
    text = _text(value)
    return f"({text})" if text.startswith("-") else text


def signed(value: Any) -> str:
    """A later term of a sum: `+ 2` or `- 2`."""
    text = _text(value)
    return f"- {text[1:]}" if text.startswith("-") else f"+ {text}"


def total(values: Iterable[Any]) -> str:
    """A sum written out: `3 - 4 + 5`."""
    first, *rest = values
    return " ".join([_text(first), *map(signed, rest)])


def products(first: Iterable[Any], second: Iterable[Any]) -> str:
    r"""A dot product written out: `3 \cdot 2 + (-4) \cdot 1`."""
    return " + ".join(rf"{paren(a)} \cdot {paren(b)}" for a, b in zip(first, second, strict=True))


def linear(coefficients: Iterable[Any], names: Sequence[str], constant: Any = 0) -> str:
    """`x_1 - 2x_2 + 3`: no `1x`, no `+ -2` and no zero terms."""
    terms = [
        {"1": "", "-1": "-"}.get(text, text) + name
        for text, name in zip(map(short, coefficients), names, strict=True)
        if text != "0"
    ]
    return total([*terms, constant] if short(constant) != "0" or not terms else terms)


def matrix(rows: Any) -> str:
    """A matrix in LaTeX; a vector becomes a column."""
    body = r" \\ ".join(" & ".join(map(_text, np.atleast_1d(row))) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def show_answer(part: Part) -> str:
    """A part's key, as a student would type it."""
    if part.options:
        return ", ".join(map(str, np.atleast_1d(part.answer)))
    return short(part.answer) if part.places is None else fixed(part.answer, part.places)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else short(value)
