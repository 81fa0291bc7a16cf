"""Splitting source into top-level statements, so that a syntax error spoils only its own."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

# A line that can begin a top-level statement.
_START = re.compile(r"(?![\s#)\]}]|$|(?:else|elif|except|finally)\b)")
# These bound the time that a file of prose, or of another language, takes to read.
_MOST_ERRORS = 50
_MOST_STEPS_BACK = 50
_PARSER_ERRORS = (SyntaxError, MemoryError, RecursionError, ValueError)


@dataclass(frozen=True, eq=False)
class Unparsable:
    """Lines that Python cannot read, from one top-level statement up to the next."""

    text: str
    error: Exception


def top_level_statements(source: str, file: str = "") -> Iterator[ast.stmt | Unparsable]:
    """The statements in order. An import of several names comes as one import for each."""
    lines = source_lines(source.removeprefix("\ufeff"))

    def parse(start: int, end: int) -> list[ast.stmt] | Exception:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n" * start + "\n".join(lines[start:end]) + "\n", file).body
        except _PARSER_ERRORS as error:
            return error

    start = errors = 0
    while isinstance(parsed := parse(start, len(lines)), Exception):
        error, errors = parsed, errors + 1
        line = getattr(error, "lineno", None)
        if not line or errors > _MOST_ERRORS:
            yield Unparsable("\n".join(lines[start:]), error)
            return
        # Python may notice a fault some statements later, so step back until the lines parse.
        earlier = [index for index in range(start, line) if _starts_statement(lines, index)]
        if earlier and not any(text[:1].isspace() for text in lines[earlier[-1] : line - 1]):
            earlier.append(line - 1)  # a line that is indented by mistake spoils none above it
        for first in [*reversed(earlier[-_MOST_STEPS_BACK:]), start]:
            if isinstance(sound := parse(start, first), list):
                yield from _one_name_an_import(sound)
                break
        later = (i for i in range(first + 1, len(lines)) if _starts_statement(lines, i))
        start = next(later, len(lines))
        if line > start + 1 and isinstance(own_error := parse(first, start), Exception):
            error = own_error
        yield Unparsable("\n".join(lines[first:start]), error)
    yield from _one_name_an_import(parsed)


def parsable_statements(source: str) -> list[ast.stmt]:
    """The top-level statements that have no syntax error."""
    return [one for one in top_level_statements(source) if isinstance(one, ast.stmt)]


def source_lines(source: str) -> list[str]:
    """The lines as Python numbers them. `str.splitlines` would also break at a form feed."""
    return re.split(r"\r\n?|\n", source)


def line_numbers(statement: ast.stmt) -> range:
    """The numbers of a statement's lines, with those of its decorators."""
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
    return range(first, (statement.end_lineno or first) + 1)


def _starts_statement(lines: list[str], index: int) -> bool:
    decorated = index > 0 and lines[index - 1].startswith("@")
    return index < len(lines) and bool(_START.match(lines[index])) and not decorated


def _one_name_an_import(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.Import) and len(statement.names) > 1:
            yield from (ast.copy_location(ast.Import([name]), name) for name in statement.names)
        elif isinstance(statement, ast.ImportFrom) and len(statement.names) > 1:
            module, level = statement.module, statement.level
            for name in statement.names:
                yield ast.copy_location(ast.ImportFrom(module, [name], level), name)
        else:
            yield statement
