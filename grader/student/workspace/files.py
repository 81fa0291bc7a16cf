"""A student's own files: a topic's, and the helper modules that it imports."""

from pathlib import Path

from grader.files import to_text
from grader.runner.imports import imported_files


def read_text(path: Path) -> str | None:
    """Return a file's text, or None if it is not text."""
    data = path.read_bytes()
    return to_text(data) if data else ""


def topic_modules(folder: Path, topic: str) -> dict[str, str | None]:
    """The text of a topic's file and of each helper that it imports; None if it is not text.

    These are the files that are checked here, and so the files that are handed in.
    """
    present = {path.stem for path in folder.glob("*.py") if path.is_file()} - {"conftest"}
    modules: dict[str, str | None] = {}

    def read(name: str) -> str | None:
        if name not in present:
            return None
        modules[name] = read_text(folder / f"{name}.py")
        return modules[name] or ""

    imported_files([read(topic) or ""], read)
    return modules
