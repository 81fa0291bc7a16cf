"""Text width, wrapping and console encodings, with the standard library alone."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path


def tolerate_console() -> None:
    """Make the console spell out in ASCII any character that its encoding lacks."""
    codecs.register_error("mldrills", _spell_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="mldrills")
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # as a side effect, the console starts to obey colour codes


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    from grader.render.spelling import encodable

    return encodable(error.object[error.start : error.end], "ascii"), error.end


def width(text: str) -> int:
    """Return how many terminal columns the text takes. A Hangul syllable takes two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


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
    """Yield the words, keeping a span in brackets or backticks together if it fits on a line."""
    start = 0
    while start < len(words):
        piece, end = words[start], start + 1
        while _is_unclosed(piece) and end < len(words) and width(piece) <= columns:
            piece, end = f"{piece} {words[end]}", end + 1
        if _is_unclosed(piece) or width(piece) > columns:
            piece, end = words[start], start + 1
        yield piece
        start = end


def _is_unclosed(text: str) -> bool:
    return sum(map(text.count, "([")) > sum(map(text.count, ")]")) or text.count("`") % 2 == 1


def nearby(path: Path) -> str:
    """Return the shorter of the path as given and the path from the working directory."""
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
