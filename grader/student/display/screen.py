"""What a student sees: a failure, progress by topic, and the next thing to do."""

import math
import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.i18n import _
from grader.records.results import Outcome
from grader.student.checking.results import Result
from grader.student.display.terminal import nearby, width, wrap

_WIDEST = 100
_GAP = 4  # spaces between the columns of the progress table
_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


@dataclass(frozen=True)
class Screen:
    """Lays out results as lines of text, for a terminal of this size."""

    columns: int = 80
    colour: bool = False
    rows: int = sys.maxsize

    def paint(self, text: str, colour: str) -> str:
        """Return the text in a colour, if this screen has colour."""
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self.colour else text

    def failures(self, results: Iterable[Result]) -> list[str]:
        """Return the lines for every failure. A fault of a whole file is shown only once."""
        lines, reported = [], set()
        for result in results:
            fault = (result.file, result.line, *result.lines)
            if not result.passed and (result.attempted or result.printed) and fault not in reported:
                reported.add(fault)
                lines += [*self.failure(result), ""]
        return lines

    def notes(self, results: Iterable[Result]) -> list[str]:
        """The results' warnings, each once."""
        notes = dict.fromkeys(note for result in results for note in result.notes)
        return self.text(notes, "yellow")

    def failure(self, result: Result) -> list[str]:
        """Return the lines for one failure: a heading, the cause, advice and what was printed."""
        colour = "red" if result.attempted else "yellow"
        label = Outcome(result.outcome).label
        names = [(result.topic, "dim"), (result.name, "bold")]
        if result.whole_file:
            names = [(Path(result.file).name, "bold")]
        lines = [self._heading(result, *names, (label, colour))]
        lines += self.text(result.lines or result.notes)  # a missed tier has only its figure
        if result.advice:
            lines += self.text(result.advice.splitlines(), "yellow")
        if result.printed:
            lines += self.text([_("It printed:")], "dim")
            lines += [f"    {line}" for line in result.printed.splitlines()]
        if result.printed_more:
            lines.append("    " + _("... (`pytest -s` shows all of it)"))
        return lines

    def next_step(self, result: Result) -> list[str]:
        """Return the lines that name the function to work on, or the file to mend."""
        name = _("mend {file}", file=Path(result.file).name) if result.whole_file else result.name
        heading = self._heading(result, (_("Next:"), "cyan"), (name, "bold"))
        return [heading, *self.text([] if result.attempted else [result.summary, *result.lines])]

    def hints(self, hints: Sequence[str]) -> list[str]:
        """Return the lines for these hints, with the newest one highlighted."""
        return self.text(hints[:-1]) + self.text(hints[-1:], "yellow")

    def progress(self, topics: Mapping[str, Sequence[Result]]) -> list[str]:
        """Return a table of topics, in as many columns as fit. An unchecked one has no results."""
        if not topics:
            return []
        name_width = max(map(len, topics))
        marks_width = max(map(len, topics.values()))
        cells = []
        for name, results in topics.items():
            passed, total = sum(r.passed for r in results), len(results)
            marks = "".join(map(self._mark, results)) + " " * (marks_width - total)
            count = f"{passed}/{total}" if results else "..."
            title = name.ljust(name_width)
            title = self.paint(title, "green") if results and passed == total else title
            cells.append(f"{title}  {marks} {count:>5}")
        across = max(1, (self._width + _GAP - 2) // (name_width + marks_width + 8 + _GAP))
        rows = len(cells) if len(cells) <= 6 else math.ceil(len(cells) / across)
        return ["  " + (" " * _GAP).join(cells[row::rows]) for row in range(rows)]

    def total(self, topics: Mapping[str, Sequence[Result]]) -> str:
        """Return a progress bar, with the number of functions that pass."""
        if not topics:
            return ""
        results = [result for found in topics.values() for result in found]
        passed, size = sum(result.passed for result in results), 30
        full = size * passed // max(len(results), 1)
        bar = self.paint("#" * full, "green") + self.paint("-" * (size - full), "dim")
        count = _("{passed} of {total} functions pass", passed=passed, total=len(results))
        return f"[{bar}]  {count}"

    def text(self, paragraphs: Iterable[str], colour: str | None = None) -> list[str]:
        """Return the paragraphs wrapped, indented and coloured."""
        lines = [
            line for paragraph in paragraphs for line in wrap(paragraph, self._width - 3, "  ")
        ]
        return [f"  {self.paint(line, colour) if colour else line}" for line in lines]

    @property
    def _width(self) -> int:
        return min(self.columns, _WIDEST)

    def _heading(self, result: Result, *words: tuple[str, str]) -> str:
        place = nearby(Path(result.file)) + (f":{result.line}" if result.line else "")
        used = sum(width(word) + 2 for word, _colour in words) + width(place)
        left = "".join(f"{self.paint(word, colour)}  " for word, colour in words)
        return left + " " * (self._width - 1 - used) + self.paint(place, "cyan")

    def _mark(self, result: Result) -> str:
        if result.passed:
            return self.paint("✓", "green")
        return self.paint("✗", "red") if result.attempted else self.paint("-", "dim")


def terminal_screen() -> Screen:
    """Return a `Screen` that suits standard output as it is now."""
    size = shutil.get_terminal_size()
    if not sys.stdout.isatty():
        return Screen(size.columns)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Screen(size.columns, not plain, size.lines)
