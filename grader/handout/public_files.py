"""Which of a course's Python files go to students."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.errors import CourseError

_PRIVATE = ("solution.py", "checks.py", "mistakes.py")


def public_files(
    root: Path, topic: str, starts: Iterable[str] = ("public.py", "picture.py", "live.py")
) -> dict[Path, ast.Module]:
    """A topic's public.py and pictures, and the files of the course that they import."""
    waiting = [root / "solutions" / topic / name for name in starts]
    found: dict[Path, ast.Module] = {}
    while waiting:
        path = waiting.pop()
        if path in found or not path.is_file():
            continue
        found[path] = ast.parse(path.read_bytes(), path)
        for line, imported in relative_imports(path, found[path]):
            if imported.name in _PRIVATE or not imported.is_relative_to(root / "solutions"):
                raise CourseError.at(
                    path,
                    line,
                    f"this file goes to students, and {imported.relative_to(root)} must not.",
                    "Move what both need into a file of its own under solutions/.",
                )
            waiting.append(imported)
    return found


def relative_imports(path: Path, tree: ast.Module) -> Iterator[tuple[int, Path]]:
    """The line and file of each import by which a course's file reaches another."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            stems = [base / alias.name for alias in node.names]
            if node.module:
                stems.append(base)
            for stem in stems:
                for file in (stem.with_suffix(".py"), stem / "__init__.py"):
                    if file.is_file():
                        yield node.lineno, file
