"""What a student typed into an LMS's text box, from the HTML that the LMS made of it."""

import re
from contextlib import suppress
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "pre", "li", "tr", "blockquote", "h2", "h3", "h4", "h5", "h6"}
_NOT_TYPED = {"title", "style", "script", "h1"}  # Canvas heads the page with the student's name
_PIXELS_PER_SPACE = 10  # an editor's indent button adds 30 or 40 pixels


def typed_text(page: str) -> str:
    """The page's text, with its lines and their indentation."""
    reader = _Reader()
    with suppress(AssertionError):  # how the parser refuses a malformed declaration
        reader.feed(page)
        reader.close()
    return "".join(reader.pieces).replace("\xa0", " ").replace("\u200b", "")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._hidden = self._verbatim = False
        self._lists: list[int | None] = []  # the last number of each open list; None for bullets

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden |= tag in _NOT_TYPED
        self._verbatim |= tag == "pre"
        if tag in _BLOCKS:
            self._end_line()
            if indent := re.search(r"-left: ?(\d{2,3})px", dict(attrs).get("style") or ""):
                self.pieces.append(" " * (int(indent[1]) // _PIXELS_PER_SPACE))
        if tag in ("ol", "ul"):
            first = dict(attrs).get("start") or "1"
            self._lists.append(
                int(first) - 1 if tag == "ol" and re.fullmatch(r"\d{1,3}", first) else None
            )
        elif tag == "li" and self._lists and (last := self._lists[-1]) is not None:
            # An editor turns a typed "1." into a list, whose numbers are not in the text.
            self._lists[-1] = last + 1
            outer = self._lists[-2] if len(self._lists) > 1 else None
            self.pieces.append(
                f"{outer}{chr(ord('a') + last % 26)}. " if outer else f"{last + 1}. "
            )
        elif mark := {"br": "\n", "sup": "^(", "sub": "_"}.get(tag):
            self.pieces.append(mark)

    def handle_endtag(self, tag: str) -> None:
        self._hidden &= tag not in _NOT_TYPED
        self._verbatim &= tag != "pre"
        if tag in _BLOCKS:
            self._end_line()
        elif tag in ("ol", "ul"):
            self._lists = self._lists[:-1]
        elif mark := {"sup": ")", "td": " ", "th": " "}.get(tag):
            self.pieces.append(mark)

    def handle_data(self, data: str) -> None:
        if not self._verbatim:  # a line break next to a tag only lays out the HTML
            data = "" if "\n" in data and not data.strip(" \t\r\n") else data.lstrip("\r\n")
        if data and not self._hidden:
            self.pieces.append(data)

    def _end_line(self) -> None:
        # A list's number stays on the line of the paragraph inside its item.
        if not re.search(r"\n\Z|\A\d+[a-z]?\. \Z", self.pieces[-1][-8:]):
            self.pieces.append("\n")
