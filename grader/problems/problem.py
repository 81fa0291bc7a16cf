"""A problem's Python file: its draw, its parts and their wrong formulas."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from grader.course.course import Course, require_known
from grader.course.decorators import Function, MistakeTag, PartTag, error_at_function, tagged
from grader.errors import CourseError

_RESERVED = ("solution", "mistakes", "label", "solved", "ax")
_MOST_PARTS = 26  # one for each letter


@dataclass(frozen=True)
class Formula:
    """The right way to work one part, and the known wrong ways."""

    name: str
    tag: PartTag
    function: Function
    mistakes: tuple[Function, ...]


@dataclass(frozen=True, eq=False)
class Problem:
    """A problem's loaded Python file, from which variants are drawn and solved."""

    course: Course
    topic: str
    name: str
    path: Path
    draw: Function
    parts: tuple[Formula, ...]
    steps: Function | None
    figure: Function | None

    def __str__(self) -> str:
        return f"{self.topic}/{self.name}"

    @property
    def is_numeric(self) -> bool:
        """Whether any part's key is a number or a vector rather than a named option."""
        return any(not part.tag.options for part in self.typed)

    @property
    def typed(self) -> tuple[Formula, ...]:
        """The parts that have a key, which are all but those that a person marks."""
        return tuple(part for part in self.parts if part.tag.kind != "written")

    def work(
        self, params: Mapping[str, Any], given: Mapping[str, Any] = {}, until: Formula | None = None
    ) -> dict[str, Any]:
        """The parameters, and each part's value; `given` stands in for the parts that it names."""
        values = {name: _as_numpy(value) for name, value in params.items()}
        for part in self.parts:
            if part.name in params:
                raise error_at_function(
                    part.function, "has the name of a parameter.", "Rename one of them."
                )
            value = given[part.name] if part.name in given else self.apply(part.function, values)
            values[part.name] = _as_numpy(value)
            if part is until:
                break
        return values

    def apply(self, function: Function, values: Mapping[str, Any]) -> Any:
        """Call one of the file's functions with the values that its parameters name."""
        arguments = {}
        for name in parameters(function):
            if name not in values:
                cause = f"takes `{name}`, which is neither drawn nor an earlier part."
                raise error_at_function(function, cause, f"Use any of: {', '.join(values)}.")
            value = values[name]
            arguments[name] = value.copy() if isinstance(value, np.ndarray) else value
        with self.course.modules.reporting_errors(self.path), np.errstate(all="ignore"):
            return function(**arguments)

    def uses(self, formula: Formula) -> tuple[str, ...]:
        """The earlier numeric parts that a part is worked from, directly or not."""
        names = set(parameters(formula.function))
        for earlier in reversed(self.parts[: self.parts.index(formula)]):
            if earlier.name in names:
                names.update(parameters(earlier.function))
        numeric = [part for part in self.parts if part.tag.kind in ("number", "vector")]
        return tuple(part.name for part in numeric if part.name in names)


@cache
def parameters(function: Function) -> tuple[str, ...]:
    """The names of a function's parameters."""
    return tuple(inspect.signature(function).parameters)


def problem_names(course: Course, topic: str) -> list[str]:
    """A topic's problems: those that topic.toml lists, in order, then the rest alphabetically."""
    files = (course.root / "templates" / topic).glob("[!_.]*.py")
    found = sorted(file.stem for file in files)
    order = course.topic(topic).problem_order
    for name in order:
        if name not in found:
            path = course.root / "solutions" / topic / "topic.toml"
            fix = f"Add templates/{topic}/{name}.py, or take it off the list."
            raise CourseError.at(path, None, f"`problems` lists `{name}`, which is missing.", fix)
    return list(dict.fromkeys([*order, *found]))


def problems_of(course: Course, topic: str) -> list[Problem]:
    """Load a topic's problems, in order."""
    return [load_problem(course, topic, name) for name in problem_names(course, topic)]


@cache
def load_problem(course: Course, topic: str, name: str) -> Problem:
    """Import and validate `templates/<topic>/<name>.py`."""
    require_known(f"{topic} problem", name, problem_names(course, topic))
    path = course.root / "templates" / topic / f"{name}.py"
    module = course.modules.load(path)
    parts, mistakes = tagged(module, PartTag), tagged(module, MistakeTag)
    if not hasattr(module, "draw"):
        fix = "Define draw(rng), which returns a dict of the problem's numbers."
        raise CourseError.at(path, None, "there is no `draw`.", fix)
    if not 0 < len(parts) <= _MOST_PARTS:
        fix = f"Mark 1 to {_MOST_PARTS} functions with @number(), @vector(), @choice() or the like."
        raise CourseError.at(path, None, f"there are {len(parts)} parts.", fix)
    names = [function.__name__ for function, _tag in parts]
    for function, _tag in parts:
        if function.__name__ in _RESERVED:
            raise error_at_function(function, "is a reserved name.", "Rename the part.")
    for function, tag in mistakes:
        if tag.target not in names:
            raise error_at_function(function, "is for no part.", f"Use one of: {', '.join(names)}.")
    formulas = tuple(
        Formula(part, tag, function, tuple(f for f, wrong in mistakes if wrong.target == part))
        for part, (function, tag) in zip(names, parts, strict=True)
    )
    steps, figure = getattr(module, "steps", None), getattr(module, "figure", None)
    return Problem(course, topic, name, path, module.draw, formulas, steps, figure)


def _as_numpy(value: Any) -> Any:
    if isinstance(value, list | tuple) and value:
        try:
            array = np.array(value)
        except ValueError:  # rows of different lengths stay lists
            return value
        return array if array.dtype.kind in "biuf" else value
    return value
