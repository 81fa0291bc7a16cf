"""Markdown with $maths$ as HTML."""

from collections.abc import Iterable
from typing import Literal

from grader.typeset.pandoc import convert


def to_html(
    pieces: Iterable[str], maths: Literal["mathml", "mathjax"] = "mathml"
) -> dict[str, str]:
    """The HTML of each distinct piece of Markdown, from one call of pandoc."""
    return convert(pieces, "--to=html", f"--{maths}", bold="<p><strong>{}</strong></p>")
