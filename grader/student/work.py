"""A student's own files: a topic's, and the helper modules that it imports."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.files import to_text


def read_text(path: Path) -> str | None:
    data = path.read_bytes()
    return to_text(data) if data else ""


def read_work(folder: Path, topic: str) -> dict[str, str | None]:
    """The text of each module that the topic needs; None for a file that is not text.

    These are the files that are checked here, and so the files that are handed in.
    """
    present = {path.stem for path in folder.glob("*.py") if path.is_file()} - {"conftest"}
    work: dict[str, str | None] = {}
    waiting = [topic]
    while waiting:
        name = waiting.pop()
        if name in present and name not in work:
            work[name] = read_text(folder / f"{name}.py")
            waiting += imported(work[name] or "")
    return work


def imported(source: str) -> Iterator[str]:
    """The dotted names that a file imports, as far as they may be modules."""
    for node in (node for tree in _trees(source) for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = node.module or "exercises"
            names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
        else:
            continue
        yield from (name.removeprefix("exercises.") for name in names)


def _trees(source: str) -> list[ast.Module]:
    """The file's tree or, where it has a syntax error, those of its import lines."""
    trees = []
    with warnings.catch_warnings(action="ignore"):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return [ast.parse(source.removeprefix("\ufeff"))]
        for line in map(str.strip, source.splitlines()):
            if line.startswith(("import ", "from ")):
                with suppress(SyntaxError, ValueError):
                    trees.append(ast.parse(line))
    return trees
