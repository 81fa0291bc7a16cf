"""A topic's text in each language, from its docstrings and its `<language>.toml` files."""

import inspect
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from grader.course.decorators import Function, error_at_function
from grader.course.tomlfile import Table, read_toml
from grader.records.topic import Words


class TopicWording(Table):
    """`<language>.toml`. In the first language, docstrings supply any text but the hints."""

    topic: str = ""
    functions: dict[str, str] = Field(default_factory=dict)
    hints: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    checks: dict[str, str] = Field(default_factory=dict)
    mistakes: dict[str, str] = Field(default_factory=dict)
    messages: dict[str, str] = Field(default_factory=dict)


class TopicWords:
    """All of a topic's language files. Docstrings are written in the first language."""

    def __init__(self, folder: Path, languages: Sequence[str]) -> None:
        paths = {language: folder / f"{language}.toml" for language in languages}
        self.files = {
            language: read_toml(path, TopicWording) if path.is_file() else TopicWording()
            for language, path in paths.items()
        }
        self._first = languages[0]

    def text(self, table: str, key: str, docstring: str | None) -> Words:
        """An entry of a table, in each language that has it."""
        found = {code: getattr(file, table).get(key, "") for code, file in self.files.items()}
        tidy = inspect.cleandoc if table == "functions" else one_line
        return {code: tidy(text) for code, text in self._or_docstring(found, docstring).items()}

    def required(self, table: str, function: Function, docstring: str | None) -> Words:
        """The text of an exercise, a check or a mistake. Raises `CourseError` if it has none."""
        found = self.text(table, function.__name__, docstring)
        if self._first not in found:
            fix = "Write what the student should read."
            raise error_at_function(function, "has no docstring.", fix)
        return found

    def hints(self, exercise: str) -> dict[str, tuple[str, ...]]:
        """An exercise's hints, in each language that has any."""
        found = {code: f.hints[exercise] for code, f in self.files.items() if exercise in f.hints}
        return found or {self._first: ()}

    def introduction(self, docstring: str) -> tuple[Words, Words]:
        """The topic's title, which is the first line, and its explanation, which is the rest."""
        found = {code: file.topic for code, file in self.files.items()}
        titles, explanations = {}, {}
        for code, text in self._or_docstring(found, docstring).items():
            title, _break, explanation = inspect.cleandoc(text).partition("\n")
            titles[code], explanations[code] = title.rstrip("."), explanation.strip()
        return titles, explanations

    def _or_docstring(self, found: dict[str, str], docstring: str | None) -> dict[str, str]:
        found = found | {self._first: found[self._first] or docstring or ""}
        return {code: text for code, text in found.items() if text}


def one_line(text: str) -> str:
    """`text` with each run of white space replaced by one space."""
    return " ".join(text.split())
