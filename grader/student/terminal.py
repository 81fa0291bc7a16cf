"""Colour, columns and odd consoles, with the standard library alone."""

import codecs
import io
import os
import sys
import unicodedata
from pathlib import Path

_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_LOOKALIKES = {
    **{"✓": "+", "✗": "x", "·": ".", "‖": "||", "−": "-", "—": "-", "–": "-", "ᵀ": "^T"},
    **{"²": "^2", "³": "^3", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "√": "sqrt", "→": "->"},
}


def tolerate_console() -> None:
    """Write what the console's encoding lacks in characters that it has, and keep the rest."""
    codecs.register_error("mldrills", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="mldrills")
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # as a side effect, the console starts to obey colour codes


def _spell(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    name = unicodedata.name(character, "")
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    greek = name.split()[-1].lower() if name.startswith("GREEK") else ""
    return _LOOKALIKES.get(character) or greek or plain or "?", error.start + 1


def has_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def paint(text: str, colour: str) -> str:
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"


def width(text: str) -> int:
    """Columns on a terminal, where a Hangul syllable takes two."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def wrap(text: str, columns: int) -> list[str]:
    """Break at spaces. `textwrap` counts characters, which is wrong for Hangul."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width(f"{lines[-1]} {word}") <= columns:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def nearby(path: Path) -> str:
    """A path as short as it can be typed from the working directory."""
    try:
        relative = os.path.relpath(path)
    except ValueError:  # on another drive
        return str(path)
    return min(relative, str(path), key=len)


def open_file(path: Path) -> None:
    """Show a page or a picture, if someone is at the terminal and has a display."""
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.stdout.isatty() and (display or sys.platform in ("darwin", "win32")):
        import webbrowser

        webbrowser.open(path.resolve().as_uri())
