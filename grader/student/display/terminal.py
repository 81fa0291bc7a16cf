"""Colour, columns and odd consoles, with the standard library alone."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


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
    from grader.render.spelling import encodable

    return encodable(error.object[error.start : error.end], "ascii"), error.end


def has_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def paint(text: str, colour: str) -> str:
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"


def width(text: str) -> int:
    """Columns on a terminal, where a Hangul syllable takes two."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def wrap(text: str, columns: int, hanging: str = "") -> list[str]:
    """Break at spaces, and outside brackets and backticks where that is enough.

    `textwrap` counts characters, which is wrong for Hangul.
    """
    lines: list[str] = []
    for piece in _pieces(text.split(" "), columns - len(hanging)):
        if lines and width(f"{lines[-1]} {piece}") <= columns:
            lines[-1] += f" {piece}"
        else:
            lines.append(hanging + piece if lines else piece)
    return lines


def _pieces(words: list[str], columns: int) -> Iterator[str]:
    """Each word, with those that close what it opens, if they all fit on a line."""
    start = 0
    while start < len(words):
        piece, end = words[start], start + 1
        while _is_open(piece) and end < len(words) and width(piece) <= columns:
            piece, end = f"{piece} {words[end]}", end + 1
        if _is_open(piece) or width(piece) > columns:
            piece, end = words[start], start + 1
        yield piece
        start = end


def _is_open(text: str) -> bool:
    return sum(map(text.count, "([")) > sum(map(text.count, ")]")) or text.count("`") % 2 == 1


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
