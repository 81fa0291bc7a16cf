"""Scans Python that need not be valid, and may lie among prose."""

import re
import textwrap
from collections.abc import Collection

# A string literal, which may lack its closing quotes.
# `|(?!)` never matches. Without it, a possessive group loses its place before Python 3.11.5.
STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!"")|(?!))*+(?:"""|\\?\Z)'
    r"|'''(?:[^'\\]++|\\.|'(?!'')|(?!))*+(?:'''|\\?\Z)"
    r'|"(?:[^"\\\n]++|\\.|(?!))*+"?'
    r"|'(?:[^'\\\n]++|\\.|(?!))*+'?"
)
_TOKEN = re.compile(rf"{STRING}|#[^\n]*|\\\n|[(\[{{}}\])\n]", re.S)
_CODE_START = re.compile(
    r"(?:def|class)[ \t]+(?P<name>\w+)[ \t]*[(:]|import \w|from [\w.]+ import |@\w"
    r"|(?P<shared>[A-Za-z_]\w* *=(?!=)|# mldrills )"
)


def split_code(text: str, without: Collection[str] = ()) -> tuple[str, str]:
    """The Python in a text that also holds prose, and the rest. Both keep their line numbers.

    The functions and classes named in `without` are left out.
    """
    text = textwrap.dedent(re.sub(r"(?m)^[ \t]*(?:```|~~~).*", "", unix_lines(text)))
    code, rest, start = [], [], 0
    while start < len(text):
        opening = _CODE_START.match(text, start)
        end = line_end(text, start) if opening else text.find("\n", start) + 1 or len(text)
        if opening and opening["name"]:
            while end < len(text) and text[end] in " \t\n#":
                end = line_end(text, end)
        block = text[start:end]
        gap = "\n" * block.count("\n")
        code.append(block if opening and opening["name"] not in without else gap)
        # `student = 7` and a release's stamp belong to both.
        rest.append(gap if opening and not opening["shared"] else block)
        start = end
    return "".join(code), "".join(rest)


def unix_lines(text: str) -> str:
    """The text with every line ending as a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_end(source: str, start: int) -> int:
    """Where the logical line that begins at `start` ends."""
    depth = 0
    for token in _TOKEN.finditer(source, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(source)
