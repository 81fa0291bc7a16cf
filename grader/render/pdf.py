"""Markdown with $maths$ as Typst markup, and Typst as PDF. No TeX is involved."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import CourseError
from grader.render.pandoc import convert

if TYPE_CHECKING:
    from typst import Compiler, Fonts

# Corrections to pandoc's output: symbols that Typst has since renamed, and wrong spacing.
_CORRECTIONS = {
    "sect": "∩",
    "sect.big": "⋂",
    "sect.sq": "⊓",
    "minus.circle": "⊖",
    "times.circle": "⊗",
    "times.circle.big": "⨂",
    "dot.circle": "⊙",
    "dot.circle.big": "⨀",
    "bracket.l.double": "⟦",
    "bracket.r.double": "⟧",
    "#h(-1em)": "#h(-1em / 6)",
    r"\|": 'class("normal", |)',
}
_LONGEST_UNBROKEN = 45  # a formula with up to this many characters of markup stays on one line
_FORMULA = re.compile(r"\\.|`[^`]*`|(\$(?:\\.|[^\\$])*\$)", re.DOTALL)
_SYMBOL = re.compile(r'("[^"]*") (?=\\\()|"[^"]*"|\\.|#h\(-1em\)|[a-z]+(?:\.[a-z]+)*')
_BARS = re.compile(r"(?<![a-z])\\lvert\b((?:(?!vert)[^${}&])*)\\rvert\b")


def to_typst(pieces: Iterable[str]) -> dict[str, str]:
    """The Typst markup of each distinct piece of Markdown, from one call of pandoc."""
    # Unless bars are paired, the minus in |-3| is set as a subtraction.
    paired = {piece: _BARS.sub(r"\\left\\lvert\1\\right\\rvert", piece) for piece in pieces}
    markups = convert(paired.values(), "--to=typst", bold="#strong[{}]")
    return {piece: _FORMULA.sub(_correct_formula, markups[text]) for piece, text in paired.items()}


def _correct_formula(formula: re.Match[str]) -> str:
    if not formula[1]:
        return formula[0]
    # A name before a bracket, as in sign(x), loses the space after it.
    corrected = _SYMBOL.sub(
        lambda found: found[1] or _CORRECTIONS.get(found[0], found[0]), formula[1]
    )
    is_inline = not corrected.startswith("$ ")
    return (
        f"#box({corrected});"
        if is_inline and len(corrected.replace(" ", "")) <= _LONGEST_UNBROKEN
        else corrected
    )


def to_pdf(source: str, **inputs: str) -> bytes:
    """Compile Typst source to a PDF, with the same bytes on every run.

    `inputs` reach the source as strings, in `sys.inputs`.
    """
    from typst import TypstError

    try:
        # PDF/A makes a character that no font has an error, where Typst would print a box.
        pdf = _compiler().compile(
            source.encode(),
            format="pdf",
            sys_inputs=inputs,
            pdf_standards=["a-2b"],
            pdf_tags=False,
            timestamp=0,
        )
    except TypstError as error:
        raise CourseError(
            f"Typst could not make a PDF: {error.message}.",
            "Write that with commoner LaTeX or characters, or install a font that has them.",
        ) from None
    assert isinstance(pdf, bytes)
    return pdf


def unprintable(text: str) -> str:
    """Return a character of `text` that no installed font has, or "" if there is none."""

    def prints(characters: str) -> bool:
        try:
            to_pdf('#sys.inputs.text.codepoints().join(" ")', text=characters)
        except CourseError:
            return False
        return True

    characters = "".join(dict.fromkeys(text))
    return "" if prints(characters) else next((c for c in characters if not prints(c)), "")


def installed_fonts() -> list[tuple[str, int]]:
    """The file and time of each font that a PDF may use."""
    paths = {font.path for font in _fonts().fonts() if font.path}
    return [(path, Path(path).stat().st_mtime_ns) for path in sorted(paths)]


@cache
def _fonts() -> "Fonts":
    """Finding the fonts takes longer than typesetting a sheet."""
    from typst import Fonts

    return Fonts()


@cache
def _compiler() -> "Compiler":
    from typst import Compiler

    return Compiler(font_paths=_fonts())
