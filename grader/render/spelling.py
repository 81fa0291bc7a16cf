"""Spelling out maths symbols that a console lacks.

This module is part of the kit, so it imports only the standard library.
"""

import re
import unicodedata

RAISED = dict(zip("0123456789+−()inT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀᵀ", strict=True))
LOWERED = dict(zip("0123456789+−ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", strict=True))
# ASCII spellings of the symbols that an older console lacks.
_SPELLED = {
    **dict.fromkeys("−–—─━", "-"),
    **dict(zip("·×•‘’“”′⟨⟩✓✗≈∼", "**-''\"\"'<>ox~~", strict=True)),
    **{"‖": "||", "√": "sqrt", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-", "→": "->", "←": "<-"},
    **{"⇒": "=>", "⇔": "<=>", "½": "(1/2)", "¼": "(1/4)", "∑": "sum", "∏": "product", "∈": "in"},
    **{"∞": "infinity", "∇": "grad ", "∂": "d", "∝": "~", "⊤": "T"},
    **{"\u0302": "_hat", "\u0304": "_bar", "\u0303": "_tilde"},
}


def encodable(text: str, encoding: str) -> str:
    """Respell the symbols that `encoding` lacks, such as ‖x₁‖⁵ as ||x_1||^5."""
    if fits(text, encoding):
        return text
    for small in (RAISED, LOWERED):
        characters = "".join(small.values())
        if not fits("".join(c for c in text if c in characters), encoding):
            text = re.sub(f"([{characters}]+)(?=(\\w?))", _spelled_script, text)
    return "".join(c if fits(c, encoding) else _spelled(c, encoding) for c in text)


def _spelled_script(match: re.Match[str]) -> str:
    mark = "^" if match[1][0] in RAISED.values() else "_"
    flat = unicodedata.normalize("NFKC", match[1])
    if flat.isalnum():
        gap = " " if match[2].isascii() and match[2].isalnum() else ""
        return mark + flat + gap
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


def fits(text: str, encoding: str) -> bool:
    """Whether `encoding` has every character of `text`."""
    return text.encode(encoding, errors="replace").decode(encoding) == text
