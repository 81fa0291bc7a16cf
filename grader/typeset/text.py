"""Markdown with $maths$ as plain text for a terminal, without pandoc."""

import re
import textwrap
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len

from grader.typeset.text_maths import LOWERED, RAISED, formula

# Code and escapes come first, so that a dollar sign in them opens no formula.
_MATHS = re.compile(
    r"(`+).+?\1|\\.|\$\$(?P<display>.+?)\$\$|\$(?P<inline>(?!\s)(?:\\.|[^$\\])+?(?<!\s))\$(?![0-9])",
    re.DOTALL,
)
_SLOT = re.compile(r"\$\ue000([0-9]+)\$")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# What an older console lacks, spelled with what it has.
_SPELLED = {
    **dict.fromkeys("−–—─━", "-"),
    **dict(zip("·×•‘’“”′⟨⟩✓✗≈∼", "**-''\"\"'<>ox~~", strict=True)),
    **{"‖": "||", "√": "sqrt", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-", "→": "->", "←": "<-"},
    **{"⇒": "=>", "⇔": "<=>", "½": "(1/2)", "¼": "(1/4)", "∑": "sum", "∏": "product", "∈": "in"},
    **{"∞": "infinity", "∇": "grad ", "∂": "d", "∝": "~", "⊤": "T"},
    **{"\u0302": "_hat", "\u0304": "_bar", "\u0303": "_tilde"},
}


def to_plain(markdown: str, encoding: str = "utf-8") -> str:
    """Paragraphs are left unwrapped. Displayed formulas, tables and code are indented."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["display"]:
            lines = formula(match["display"], display=_fits("⎡", encoding))
            formulas.append(f"\n\n{textwrap.indent(lines, '    ')}\n\n")
        elif match["inline"]:
            formulas.append(formula(match["inline"]))
        else:
            return match[0]
        # Still between dollar signs, so that emphasis around it is parsed as pandoc parses it.
        return f"$\ue000{len(formulas) - 1}$"

    def inline(node: SyntaxTreeNode) -> str:
        if node.children:
            return "".join(map(inline, node.children))
        text = {"softbreak": " ", "hardbreak": "\n"}.get(node.type, node.content)
        return encodable(_SLOT.sub(lambda slot: formulas[int(slot[1])], text), encoding)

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

    return block(SyntaxTreeNode(_MARKDOWN.parse(_MATHS.sub(set_aside, markdown))))


def _table(rows: list[list[str]], encoding: str) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    # A box-drawing line is two columns wide on a Korean console.
    rule = ["─" * width if encoding.startswith("utf") else "-" * width for width in widths]
    return "\n".join(
        "    "
        + "   ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in (rows[0], rule, *rows[1:])
    )


def encodable(text: str, encoding: str) -> str:
    """The same maths for a console that lacks some of its signs: ‖x₁‖⁵ as ||x_1||^5."""
    if _fits(text, encoding):
        return text
    for small in (RAISED, LOWERED):
        characters = "".join(small.values())
        if not _fits("".join(c for c in text if c in characters), encoding):
            text = re.sub(f"([{characters}]+)(?=(\\w?))", _spelled_script, text)
    return "".join(c if _fits(c, encoding) else _spelled(c, encoding) for c in text)


def _spelled_script(match: re.Match[str]) -> str:
    mark = "^" if match[1][0] in RAISED.values() else "_"
    flat = unicodedata.normalize("NFKC", match[1])
    if flat.isalnum():
        return mark + flat + " " * (match[2].isascii() and match[2].isalnum())
    return mark + (flat if flat.startswith("(") else f"({flat})")


def _spelled(character: str, encoding: str) -> str:
    if character in _SPELLED:
        return _SPELLED[character]
    pieces = unicodedata.normalize("NFKD", character)
    name = unicodedata.name(character, "")
    if pieces != character and not name.startswith("HANGUL"):
        return encodable(pieces, encoding)
    if name.startswith("GREEK"):
        letter = name.split()[-1].replace("LAMDA", "LAMBDA")
        return letter.title() if character.isupper() else letter.lower()
    return "?"


def _fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, errors="replace").decode(encoding) == text
