"""Working a problem's parts from its numbers. The site runs this too, where there is no course."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from grader.course.decorators import Function, MistakeTag, PartTag, error_at_function, tagged
from grader.course.modules import Modules


@dataclass(frozen=True)
class Formula:
    """The right way to work one part, and the known wrong ways."""

    name: str
    tag: PartTag
    function: Function
    mistakes: tuple[Function, ...]


@dataclass(frozen=True, eq=False)
class Formulas:
    """The formulas of one problem's file, in the order that they are worked."""

    modules: Modules
    path: Path
    parts: tuple[Formula, ...]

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
        with self.modules.reporting_errors(self.path), np.errstate(all="ignore"):
            return function(**arguments)

    def uses(self, formula: Formula) -> tuple[str, ...]:
        """The earlier numeric parts that a part is worked from, directly or not."""
        names = set(parameters(formula.function))
        for earlier in reversed(self.parts[: self.parts.index(formula)]):
            if earlier.name in names:
                names.update(parameters(earlier.function))
        numeric = [part for part in self.parts if part.tag.kind in ("number", "vector")]
        return tuple(part.name for part in numeric if part.name in names)


def formulas_in(module: ModuleType) -> tuple[Formula, ...]:
    """The parts that a problem's file defines, each with its known mistakes."""
    mistakes = tagged(module, MistakeTag)
    return tuple(
        Formula(f.__name__, tag, f, tuple(m for m, wrong in mistakes if wrong.target == f.__name__))
        for f, tag in tagged(module, PartTag)
    )


@cache
def parameters(function: Function) -> tuple[str, ...]:
    """The names of a function's parameters."""
    return tuple(inspect.signature(function).parameters)


def _as_numpy(value: Any) -> Any:
    if isinstance(value, list | tuple) and value:
        try:
            array = np.array(value)
        except ValueError:  # rows of different lengths stay lists
            return value
        return array if array.dtype.kind in "biuf" else value
    return value
