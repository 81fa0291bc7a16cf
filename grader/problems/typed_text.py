"""The characters of a typed answer, whatever keyboard or word processor they came from."""

import re
import unicodedata

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"
THIN_SPACE = "\u2009"
_SAME = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣ㅡ", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("∕⁄", "/")
    | {"、": ",", "。": ".", "〖": "(", "〗": ")", "ᴇ": "e", "\u2063": ","}
)
_THOUSANDS_GAP = re.compile(r"(?<=[0-9])[\u2006\u2009\u200a\u202f](?=[0-9]{3}(?![0-9]))")
# Word's unseen "times" and "plus", or a zero-width space, keep two numbers apart.
_UNSEEN_GAP = re.compile(r"(?<=[0-9])[\u200b\u2062\u2064]+(?=[0-9])")


class Unreadable(Exception):
    """Why a typed answer cannot be read, in the current language."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def tidy(text: str) -> str:
    """Ordinary forms of wide and styled characters, and single spaces."""
    if not text.isascii():
        text = _UNSEEN_GAP.sub(" ", _THOUSANDS_GAP.sub("", text))
        text = "".join(map(_ordinary, unicodedata.normalize("NFC", text).translate(_SAME)))
    return " ".join(text.split())


def _ordinary(character: str) -> str:
    category = unicodedata.category(character)
    # Invisible, such as a byte order mark. A soft hyphen stays: a PDF may give it for a minus.
    if category == "Cf" and character != "\xad":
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
