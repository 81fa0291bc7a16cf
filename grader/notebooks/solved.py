"""An exercise's cell in the source notebook: its stub, with the solution between markers."""

import ast
import re
import textwrap
from collections.abc import Iterator

from grader.course.solution_file import MARKER, Definition, first_line, written_names
from grader.course.stubs import stub_source
from grader.i18n import say
from grader.records.topic import Exercise, Piece
from grader.runner.needs import bound_names


def solved_source(exercise: Exercise, source: str, preamble: str, markers: tuple[str, str]) -> str:
    """The cell's text, from which nbgrader makes the stub. `source` is all of solution.py.

    nbgrader turns each marked region into a `raise`, which may only stand inside a function. So
    each region starts with the imports and helpers that it needs and students do not get.
    """
    private = list(_top_level(source, preamble))
    members = list(_members(exercise))
    # A helper that the class itself never names is there for its base class to call.
    named = _names(" ".join(p.text for p in exercise.pieces if p.kind == "solution"))
    unnamed = {name for names, _text in members for name in names} - named

    def solved(piece: Piece) -> Piece:
        wanted = _names(piece.text) | unnamed
        while more := {
            word for names, text in private + members if names & wanted for word in _names(text)
        }.difference(wanted):
            wanted |= more
        needs = [text for names, text in private + members if names & wanted]
        begin, end = (piece.indent + marker for marker in markers)
        lines = [begin, *(textwrap.indent(text, piece.indent) for text in needs), piece.text, end]
        return Piece("shown", "\n".join(lines))

    pieces = (solved(piece) if piece.kind == "solution" else piece for piece in exercise.pieces)
    return stub_source(pieces, lambda name: say(exercise.docs[name]))


def _top_level(source: str, preamble: str) -> Iterator[tuple[set[str], str]]:
    """Each top-level statement that students do not get, with the names that it defines."""
    lines = source.split("\n")
    shown = {ast.dump(node) for node in ast.parse(preamble).body}
    for node in ast.parse(source).body:
        is_exercise = isinstance(node, Definition) and not node.name.startswith("_")
        is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
        if not (is_exercise or is_future or ast.dump(node) in shown):
            own = lines[first_line(node) - 1 : node.end_lineno]
            yield written_names(node), "\n".join(n for n in own if not MARKER.search(n))


def _members(exercise: Exercise) -> Iterator[tuple[set[str], str]]:
    """Each private member of a class, as statements that add it to the class."""
    for piece in exercise.pieces:
        if piece.kind == "helper":
            names = set(bound_names(ast.parse(f"if 1:\n{piece.text}")))
            lines = [n for n in textwrap.dedent(piece.text).split("\n") if not MARKER.search(n)]
            yield names, "\n".join([*lines, *(f"{exercise.name}.{n} = {n}" for n in sorted(names))])


def _names(code: str) -> set[str]:
    """The words in some lines of code. One too many only brings in a helper that is not used."""
    return set(re.findall(r"\w+", code))
