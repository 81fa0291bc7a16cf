"""Which modules a student's code imports, found without running it."""

import ast
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress


def imported_names(source: str) -> Iterator[str]:
    """Yield each dotted name that a file or a cell imports and that could be a module."""
    waiting: list[ast.AST] = list(_parse_imports(source))
    for node in waiting:
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = node.module or "exercises"
            names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
        else:
            # An expression holds no import, and leaving those out saves most of the time.
            waiting += (n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.expr))
            continue
        yield from (name.removeprefix("exercises.") for name in names)


def imported_files(sources: Iterable[str], read: Callable[[str], str | None]) -> list[str]:
    """The student's own modules that `sources` import, directly or through each other.

    `read` gives the text of the student's module of that name, or None if they have none.
    """
    found: list[str] = []
    waiting = list(sources)
    for source in waiting:
        for name in imported_names(source):
            if name not in found and (text := read(name)) is not None:
                found.append(name)
                waiting.append(text)
    return found


def _parse_imports(source: str) -> list[ast.Module]:
    """Parse the whole source or, if it has a syntax error, each of its import lines."""
    trees = []
    with warnings.catch_warnings(action="ignore"):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return [ast.parse(source.removeprefix("\ufeff"))]
        for line in map(str.strip, source.splitlines()):
            if line.startswith(("import ", "from ")):
                with suppress(SyntaxError, ValueError):
                    trees.append(ast.parse(line))
    return trees
