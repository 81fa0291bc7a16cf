"""Warnings that a function which passes here may not pass in grading."""

from collections.abc import Iterator

from grader.i18n import _
from grader.packages import pip_name, third_party
from grader.records.calls import Code
from grader.records.topic import Exercise
from grader.runner.imports import imported_names, needed_imports
from grader.student.workspace.workspace import Workspace


def given_notes(exercise: Exercise, workspace: Workspace) -> Iterator[str]:
    """A warning for each given file that the student has changed or deleted."""
    for name, data in exercise.given.files.items():
        path = workspace.folder / name
        if not path.is_file() or path.read_bytes().splitlines() != data.splitlines():
            yield _(
                "{file} is not as the course gave it. Grading uses the course's copy.", file=name
            )


def package_notes(exercise: Exercise, code: Code, listed: list[str] | None) -> Iterator[str]:
    """A warning for each package that the function needs and the course does not list."""
    if listed is None:
        return
    allowed = {*listed, *map(pip_name, [*code.modules, *exercise.given.importable])}
    imported = (name for text in code.texts for name in imported_names(text))
    if allowed.issuperset(third_party(imported)):  # the usual case, which needs no parsing
        return
    needed = needed_imports({**code.modules, **code.given}, exercise.topic, exercise.name)
    for package in sorted(set(third_party(needed)) - allowed):
        yield _(
            "`{function}` needs {package}, which grading may lack. "
            "This course's packages are: {listed}.",
            function=exercise.name,
            package=package,
            listed=", ".join(listed),
        )
