"""The characters of a typed answer, whatever keyboard or word processor they came from."""

import unicodedata

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"
_SAME = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣ㅡ", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("∕⁄", "/")
    | {"、": ",", "。": "."}
)


class Unreadable(Exception):
    """Why a typed answer cannot be read, in the current language."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def tidy(text: str) -> str:
    """Ordinary forms of wide and styled characters, and single spaces."""
    if not text.isascii():
        text = "".join(map(_ordinary, unicodedata.normalize("NFC", text).translate(_SAME)))
    return " ".join(text.split())


def _ordinary(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":  # invisible, such as a byte order mark
        return ""
    if category == "Lo":  # Hangul, whose lone letters NFKC would make unprintable
        return character
    # NFKC alone would turn 10² into 102, 1½ into 11/2 and 2ᵉ into 2e.
    raised = unicodedata.decomposition(character).startswith(("<super>", "<sub>"))
    if raised or (character.isnumeric() and not character.isdecimal()):
        return character
    return unicodedata.normalize("NFKC", character)


def excerpt(text: str, length: int = 40) -> str:
    """The start of what was typed, safe to show on a terminal."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:length])
    return f"{shown}..." if len(text) > length else shown
