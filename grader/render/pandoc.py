"""Converting Markdown with $maths$ through pandoc, with many pieces in one call."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from grader.errors import CourseError

# Raw HTML and TeX are off, so that a `<` or a backslash in a text stays text.
MARKDOWN = "commonmark+pipe_tables+tex_math_dollars-raw_html"
_SEPARATOR = "MLDRILLSPIECEBREAK"


def convert(pieces: Iterable[str], *options: str, bold: str) -> dict[str, str]:
    """Map each distinct piece of Markdown to its conversion.

    `bold` is how the output format writes a bold paragraph, which is what separates the pieces.
    """
    distinct = list(dict.fromkeys(pieces))
    if not distinct:
        return {}
    import pypandoc

    command = [pypandoc.get_pandoc_path(), f"--from={MARKDOWN}", "--wrap=none", *options]
    if any(re.search(r"<[A-Za-z/!?]", piece) for piece in distinct):  # the filter is slow
        command.append(f"--lua-filter={Path(__file__).with_name('as_text.lua')}")
    done = subprocess.run(
        [*command, "--fail-if-warnings"],
        input="".join(f"{piece}\n\n**{_SEPARATOR}**\n\n" for piece in distinct),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise CourseError(
            f"A template could not be typeset. {done.stderr.strip()[:600]}",
            "Mend the formula; `mldrills verify` names its template.",
        )
    parts = done.stdout.split(bold.format(_SEPARATOR))[:-1]
    if len(parts) != len(distinct):
        raise CourseError("A template leaves a code block open.", "Close it with ```.")
    return {piece: part.strip() for piece, part in zip(distinct, parts, strict=True)}
