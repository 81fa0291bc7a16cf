"""An author's docstrings and hints as HTML.

They are plain text, with `code` between backticks, LaTeX between dollar signs, and formulas,
tables or code on indented lines.
"""

import re
import textwrap
from collections.abc import Iterable, Mapping
from html import escape

from grader.course.maths import MATHS, formulas, is_formula
from grader.course.topic_words import one_line
from grader.render.html import let_formulas_wrap, to_html
from grader.site.plain_maths import with_maths

_INDENTED_OR_NOT = re.compile(r"(?m)(?:^  .*\n?)+|(?:^(?!  ).+\n?)+")
_LIST_ITEM = re.compile(r"\n(?=(?:[-*]|[0-9]+\.) )")
_LOOKS_LIKE_CODE = re.compile(r"[a-z]\.[a-z]|>>>|:$|\b(?:import|def|return|print)\b", re.M)


def typeset(texts: Iterable[str]) -> dict[str, str]:
    """The HTML of each text."""
    texts = list(texts)
    latex = to_html(one_line(formula) for text in texts for formula in formulas(text))
    return {text: "\n".join(_block(block, latex) for block in _blocks(text)) for text in texts}


def _blocks(text: str) -> list[str]:
    """The paragraphs, and the runs of indented lines. A formula is never split between two."""
    whole = MATHS.sub(lambda found: one_line(found[0]) if is_formula(found) else found[0], text)
    return [block.rstrip() for block in _INDENTED_OR_NOT.findall(whole) if block.strip()]


def _block(block: str, latex: Mapping[str, str]) -> str:
    """A block as a paragraph, code, a table or centred formulas. `latex` has their HTML."""
    if not block.startswith("  "):
        lines = (_line(one_line(item), latex) for item in _LIST_ITEM.split(block))
        return f"<p>{'<br>'.join(lines)}</p>"
    rows = [re.split(r"  +", line.strip()) for line in block.splitlines()]
    if _LOOKS_LIKE_CODE.search(block) and not formulas(block):
        return f'<pre tabindex="0">{escape(textwrap.dedent(block))}</pre>'
    if len(rows) > 1 and all(len(row) > 1 for row in rows):
        cells = ("".join(f"<td>{_line(cell, latex)}</td>" for cell in row) for row in rows)
        inside = "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"
    else:
        cells = ("".join(f"<span>{_line(cell, latex)}</span>" for cell in row) for row in rows)
        inside = "".join(f"<p>{row}</p>" for row in cells)
    return f'<div class="display">{inside}</div>'


def _line(text: str, latex: Mapping[str, str]) -> str:
    pieces, done = [], 0
    for found in MATHS.finditer(text):
        pieces.append(let_formulas_wrap(with_maths(text[done : found.start()])))
        if found[0] in latex:
            pieces.append(latex[found[0]].removeprefix("<p>").removesuffix("</p>"))
        elif found[1]:
            pieces.append(f"<code>{escape(found[0].strip('`'))}</code>")
        else:
            pieces.append("$" if found[0] == r"\$" else escape(found[0]))
        done = found.end()
    return "".join(pieces) + let_formulas_wrap(with_maths(text[done:]))
