"""Markdown with $maths$ to HTML, many pieces to one call of pandoc."""

import subprocess
from collections.abc import Iterable
from typing import Literal

from grader.errors import CourseError

# Raw HTML and TeX are off, so that a `<` or a backslash in a text stays text.
MARKDOWN = "commonmark+pipe_tables+tex_math_dollars-raw_html"
_BREAK = "MLDRILLSPIECEBREAK"


def to_html(
    pieces: Iterable[str], maths: Literal["mathml", "mathjax"] = "mathml"
) -> dict[str, str]:
    """The HTML of each distinct piece of Markdown."""
    distinct = list(dict.fromkeys(pieces))
    if not distinct:
        return {}
    html = pandoc(f"\n\n{_BREAK}\n\n".join(distinct), "--to=html", f"--{maths}")
    parts = html.split(f"<p>{_BREAK}</p>")
    if len(parts) != len(distinct):
        raise CourseError("A template leaves a code block open.", "Close it with ```.")
    return {piece: part.strip() for piece, part in zip(distinct, parts, strict=True)}


def pandoc(markdown: str, *options: str) -> str:
    import pypandoc

    command = [pypandoc.get_pandoc_path(), f"--from={MARKDOWN}", "--wrap=none", *options]
    done = subprocess.run(
        [*command, "--fail-if-warnings"], input=markdown, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise CourseError(
            f"A template could not be typeset. {done.stderr.strip()[:600]}",
            "Mend the formula; `mldrills verify` names its template.",
        )
    return done.stdout
