"""Markdown with $maths$ as plain text for a terminal, without pandoc."""

import re
import textwrap

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len, set_cell_size

from grader.course.maths import MATHS
from grader.render.spelling import encodable, fits
from grader.render.text_maths import formula

_PLACEHOLDER = re.compile(r"\$\ue000([0-9]+)\$")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def to_plain(markdown: str, encoding: str = "utf-8") -> str:
    """Convert Markdown to plain text that `encoding` can show.

    Paragraphs are left unwrapped. Displayed formulas, tables and code are indented.
    """
    formulas: list[str] = []

    def replace_formula(match: re.Match[str]) -> str:
        if match["display"]:
            lines = formula(match["display"], display=fits("⎡", encoding))
            formulas.append(f"\n\n{textwrap.indent(lines, '    ')}\n\n")
        elif match["inline"]:
            formulas.append(formula(match["inline"]))
        else:
            return match[0]
        # The placeholder keeps its dollar signs, so emphasis around it parses as in pandoc.
        return f"$\ue000{len(formulas) - 1}$"

    def inline(node: SyntaxTreeNode) -> str:
        if node.children:
            return "".join(map(inline, node.children))
        text = {"softbreak": " ", "hardbreak": "\n"}.get(node.type, node.content)
        return encodable(_PLACEHOLDER.sub(lambda slot: formulas[int(slot[1])], text), encoding)

    def block(node: SyntaxTreeNode) -> str:
        if node.type == "table":
            rows = [row for section in node.children for row in section.children]
            return _table([[inline(cell) for cell in row.children] for row in rows], encoding)
        if node.type in ("fence", "code_block"):
            return textwrap.indent(inline(node).rstrip(), "    ")
        if node.type.endswith("_list"):
            items = (
                f"{item.info + '.' if item.info else '-'} {block(item)}" for item in node.children
            )
            return "\n".join(item.replace("\n\n", "\n").replace("\n", "\n  ") for item in items)
        if node.type in ("paragraph", "heading", "hr"):
            text = re.sub(r" *\n\n+(?: (?! ))?", "\n\n", inline(node))
            return re.sub(r"\n{3,}", "\n\n", text).strip("\n")
        return "\n\n".join(map(block, node.children))

    return block(SyntaxTreeNode(_MARKDOWN.parse(MATHS.sub(replace_formula, markdown))))


def _table(rows: list[list[str]], encoding: str) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    # A box-drawing line is two columns wide on a Korean console.
    dash = "─" if encoding.startswith("utf") else "-"
    rule = [dash * width for width in widths]
    lines = ("   ".join(map(set_cell_size, row, widths)) for row in (rows[0], rule, *rows[1:]))
    return "\n".join("    " + line.rstrip() for line in lines)
