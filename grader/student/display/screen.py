"""What a student sees: a failure, progress by topic, and the next thing to do."""

import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.i18n import _
from grader.records.results import Outcome
from grader.student.checking.results import Result
from grader.student.display.terminal import has_colour, nearby, paint, width, wrap

_WIDEST = 100
_GAP = 4


@dataclass(frozen=True)
class Screen:
    """Each method gives lines."""

    columns: int = 80
    colour: bool = False
    rows: int = sys.maxsize

    def paint(self, text: str, colour: str) -> str:
        return paint(text, colour) if self.colour else text

    def failures(self, results: Iterable[Result]) -> list[str]:
        """A fault of a whole file is told once, not for each function."""
        lines, told = [], set()
        for result in results:
            fault = (result.file, result.line, *result.lines)
            if not result.passed and (result.attempted or result.printed) and fault not in told:
                told.add(fault)
                lines += [*self.failure(result), ""]
        return lines

    def failure(self, result: Result) -> list[str]:
        colour = "red" if result.attempted else "yellow"
        label = Outcome(result.outcome).label
        names = [(result.topic, "dim"), (result.name, "bold")]
        if result.whole_file:
            names = [(Path(result.file).name, "bold")]
        lines = [
            self._heading(result, *names, (label, colour)),
            *self.text(result.lines),
            *self.text([result.advice] if result.advice else [], "yellow"),
        ]
        if result.printed:
            lines += self.text([_("It printed:")], "dim")
            lines += [f"    {line}" for line in result.printed.splitlines()]
        return lines

    def next_step(self, result: Result) -> list[str]:
        name = _("mend {file}", file=Path(result.file).name) if result.whole_file else result.name
        heading = self._heading(result, (_("Next:"), "cyan"), (name, "bold"))
        return [heading, *self.text([] if result.attempted else [result.summary, *result.lines])]

    def hints(self, hints: Sequence[str]) -> list[str]:
        return self.text(hints[:-1]) + self.text(hints[-1:], "yellow")

    def progress(self, topics: Mapping[str, Sequence[Result]]) -> list[str]:
        """A table, in as many columns as fit. A topic not checked yet has no results."""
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
        rows = len(cells) if len(cells) <= 6 else -(-len(cells) // across)
        return ["  " + (" " * _GAP).join(cells[row::rows]) for row in range(rows)]

    def total(self, results: Sequence[Result]) -> str:
        passed, size = sum(result.passed for result in results), 30
        full = size * passed // max(len(results), 1)
        bar = self.paint("#" * full, "green") + self.paint("-" * (size - full), "dim")
        count = _("{passed} of {total} functions pass", passed=passed, total=len(results))
        return f"[{bar}]  {count}"

    def text(self, paragraphs: Iterable[str], colour: str | None = None) -> list[str]:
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
    size = shutil.get_terminal_size()
    return Screen(size.columns, has_colour(), size.lines if sys.stdout.isatty() else sys.maxsize)
