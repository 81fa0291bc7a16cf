"""Finding the formulas in an author's text."""

import re

# Code and escapes come first, so that a dollar sign in them opens no formula.
MATHS = re.compile(
    r"(`+).+?\1|\\.|\$\$(?P<display>.+?)\$\$|\$(?P<inline>(?!\s)(?:\\.|[^$\\])+?(?<!\s))\$(?![0-9])",
    re.DOTALL,
)


def is_formula(found: re.Match[str]) -> bool:
    """Whether a match of `MATHS` is a formula, and not code or an escape."""
    return bool(found["display"] or found["inline"])


def formulas(text: str) -> list[str]:
    """The formulas in a text, with their dollar signs. A price, such as $5, is none."""
    return [found[0] for found in MATHS.finditer(text) if is_formula(found)]
