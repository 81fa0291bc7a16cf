"""How the terminal quiz looks, and how it takes a line from the student."""

import re
import sys
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from grader.records.questions import Part, Question
from grader.render.spelling import encodable
from grader.render.text import to_plain

_WIDEST = 100
# Stands for the spaces in a point such as (3, 4) while lines are wrapped: rich breaks at any space.
_GLUE = "\ue001"


class QuizScreen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._console.width = min(console.width, _WIDEST)
        with suppress(ImportError):  # where there is one, the arrow keys edit a line
            import readline  # noqa: F401

    def say(self, text: str = "", style: str = "") -> None:
        self._console.print(self._text(text, style))

    def heading(self, text: str) -> None:
        self.say()
        self._console.print(Rule(self._text(text, "bold"), align="left", style="blue"))

    def markdown(self, markdown: str) -> None:
        for line in to_plain(markdown, self._console.encoding).splitlines():
            if line.startswith("    "):  # tables and matrices keep their columns
                self._console.print(Text(line), soft_wrap=True)
            else:
                self._wrapped(_glued(line))

    def statement(self, question: Question, place: str) -> None:
        self.heading(f"{place}  {question.title}")
        self.markdown(question.statement)

    def part(self, part: Part) -> None:
        self.say()
        prompt = _glued(to_plain(part.prompt, self._console.encoding))
        prompt.append("\n" if "\n" in prompt else " ").append(self._text(part.instruction, "dim"))
        self._hanging(self._text(part.label, "bold blue"), prompt)
        for option in part.options:
            text = _glued(to_plain(option.text, self._console.encoding))
            self._hanging(self._text(f"({option.letter})", "blue"), text, len(part.label) + 1)

    def verdict(self, sign: str, headline: str, style: str, detail: str = "") -> None:
        text = self._text(headline, style).append(" ").append(self._text(detail, "default"))
        self._hanging(self._text(sign, style), text, 2)

    def line(self, prompt: str) -> str:
        """Raises EOFError where the input ends."""
        typed = input(prompt)
        if not sys.stdin.isatty():  # nothing has echoed it
            self.say(typed[:_WIDEST])
        return typed.strip()

    def _hanging(self, lead: Text, body: Text, indent: int = 0) -> None:
        grid = Table.grid(padding=(0, 1))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        grid.add_row(lead, body)
        self._wrapped(Padding.indent(grid, indent))

    def _wrapped(self, content: RenderableType) -> None:
        pieces = self._console.render(content)
        self._console.print(Segments(Segment(p.text.replace(_GLUE, " "), p.style) for p in pieces))

    def _text(self, text: str, style: str) -> Text:
        return Text(encodable(text, self._console.encoding), style)


def _glued(text: str) -> Text:
    return Text(re.sub(r"\([^()]{1,24}\)", lambda short: short[0].replace(" ", _GLUE), text))
