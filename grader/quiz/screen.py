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

_MAX_WIDTH = 100
# rich breaks lines at any space, so this replaces the spaces in a point such as (3, 4) meanwhile.
_UNBREAKABLE_SPACE = "\ue001"


class QuizScreen:
    """Prints the quiz to a console, and reads the student's input."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._console.width = min(console.width, _MAX_WIDTH)
        with suppress(ImportError):  # where readline exists, it lets the arrow keys edit a line
            import readline  # noqa: F401

    def say(self, text: str = "", style: str = "") -> None:
        """Print a line of plain text."""
        self._console.print(self._text(text, style))

    def heading(self, text: str) -> None:
        """Print a blank line, then a rule with a title."""
        self.say()
        self._console.print(Rule(self._text(text, "bold"), align="left", style="blue"))

    def markdown(self, markdown: str) -> None:
        """Print Markdown with maths as wrapped plain text."""
        for line in to_plain(markdown, self._console.encoding).splitlines():
            if line.startswith("    "):  # tables and matrices keep their columns
                self._console.print(Text(line), soft_wrap=True)
            else:
                self._print_wrapped(_keep_brackets_together(line))

    def statement(self, question: Question, place: str) -> None:
        """Print a question's title and statement. `place` is its position, such as "2/5"."""
        self.heading(f"{place}  {question.title}")
        self.markdown(question.statement)

    def part(self, part: Part) -> None:
        """Print a part's label, prompt and options."""
        self.say()
        prompt = _keep_brackets_together(to_plain(part.prompt, self._console.encoding))
        prompt.append("\n" if "\n" in prompt else " ").append(self._text(part.instruction, "dim"))
        self._print_hanging(self._text(part.label, "bold blue"), prompt)
        for option in part.options:
            text = _keep_brackets_together(to_plain(option.text, self._console.encoding))
            self._print_hanging(self._text(f"({option.letter})", "blue"), text, len(part.label) + 1)

    def verdict(self, sign: str, headline: str, style: str, detail: str = "") -> None:
        """Print feedback on an answer: a sign such as ✓, a headline and any detail."""
        text = self._text(headline, style).append(" ").append(self._text(detail, "default"))
        self._print_hanging(self._text(sign, style), text, 2)

    def line(self, prompt: str) -> str:
        """Read one line from the student. Raises EOFError at the end of the input."""
        typed = input(prompt)
        if not sys.stdin.isatty():  # piped input is not echoed by a terminal
            self.say(typed[:_MAX_WIDTH])
        return typed.strip()

    def _print_hanging(self, lead: Text, body: Text, indent: int = 0) -> None:
        """Print `lead`, with `body` wrapped in a column to its right."""
        grid = Table.grid(padding=(0, 1))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        grid.add_row(lead, body)
        self._print_wrapped(Padding.indent(grid, indent))

    def _print_wrapped(self, content: RenderableType) -> None:
        pieces = self._console.render(content)
        self._console.print(
            Segments(Segment(p.text.replace(_UNBREAKABLE_SPACE, " "), p.style) for p in pieces)
        )

    def _text(self, text: str, style: str) -> Text:
        return Text(encodable(text, self._console.encoding), style)


def _keep_brackets_together(text: str) -> Text:
    return Text(
        re.sub(r"\([^()]{1,24}\)", lambda short: short[0].replace(" ", _UNBREAKABLE_SPACE), text)
    )
