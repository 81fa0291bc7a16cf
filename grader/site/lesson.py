"""A topic's explanation and hints as HTML."""

from collections.abc import Iterable

from grader.render.html import to_html


def typeset(texts: Iterable[str]) -> dict[str, str]:
    """The HTML of each text."""
    return to_html(texts)
