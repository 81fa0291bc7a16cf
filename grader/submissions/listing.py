"""Where each function and class lies in a student's files or cells."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader.records.calls import Code
from grader.runner.statements import Unparsable, line_numbers, source_lines, top_level_statements

_DEFINES = re.compile(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)|^(\w+) *= *lambda\b")


class Span(NamedTuple):
    """The lines, counted from 1, of one top-level definition and the comments above it."""

    source: str  # a module's name, or a code cell's number
    name: str
    first: int
    last: int
    docstring_first: int = 0  # both 0 where it has none
    docstring_last: int = 0


@dataclass(frozen=True)
class Listing:
    """A student's code, by source, with its definitions. It need not be valid Python."""

    sources: dict[str, list[str]]  # the lines of each
    spans: list[Span]

    @classmethod
    def of(cls, code: Code, spans: list[Span] | None = None) -> "Listing":
        """Split the code into lines, and find its definitions unless they are given."""
        sources = {name: source_lines(text) for name, text in code.sources.items()}
        if spans is None:
            spans = [span for name in sources for span in _spans(name, sources[name])]
        return cls(sources, spans)

    def find(self, name: str, topic: str) -> Span | None:
        """The last definition of a name: in the topic's own file if it has one."""
        named = [span for span in self.spans if span.name == name]
        return max(reversed(named), key=lambda span: span.source == topic, default=None)

    def text(self, span: Span) -> str:
        """The source of a definition."""
        return "\n".join(self.sources[span.source][span.first - 1 : span.last])

    def code(self, span: Span) -> str:
        """The source of a definition without its docstring."""
        lines = self.sources[span.source]
        if not span.docstring_first:
            return self.text(span)
        before = lines[span.first - 1 : span.docstring_first - 1]
        return "\n".join(before + lines[span.docstring_last : span.last])

    def with_helpers(self, span: Span, exercises: set[str]) -> list[Span]:
        """A definition, then those that it uses, other than the exercises."""
        helpers = {one.name for one in self.spans} - exercises
        found = [span]
        for one in found:
            used = helpers.intersection(re.findall(r"\w+", self.code(one))) if helpers else set()
            helpers -= used
            found += filter(None, (self.find(name, span.source) for name in sorted(used)))
        return list(dict.fromkeys(found))


def _spans(source: str, lines: list[str]) -> Iterator[Span]:
    text, last = "\n".join(lines), 0
    if not _DEFINES.search(text):
        return
    for node in top_level_statements(text):
        previous = last
        if isinstance(node, Unparsable):
            rest = "\n".join(lines[last:])
            first = last + 1 + rest.count("\n", 0, max(rest.find(node.text), 0))
            last = first + node.text.rstrip().count("\n")
        else:
            numbers = line_numbers(node)
            first, last = numbers[0], numbers[-1]
        if found := _DEFINES.search("\n".join(lines[first - 1 : last])):
            while first - 1 > previous and lines[first - 2].startswith("#"):
                first -= 1
            yield Span(source, found[1] or found[2], first, last, *_docstring_lines(node))


def _docstring_lines(node: ast.stmt | Unparsable) -> tuple[int, int]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node, clean=False):
        docstring, *code = node.body
        if code and node.lineno < docstring.lineno <= (docstring.end_lineno or 0) < code[0].lineno:
            return docstring.lineno, docstring.end_lineno or 0
    return 0, 0
