"""What a problem's figure shows, in a form that does not depend on how matplotlib paints it."""

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.problems.formulas import parameters
from grader.problems.problem import Problem
from grader.records.questions import Variant


def describe_figure(problem: Problem, variants: Iterable[Variant]) -> tuple[str, str]:
    """As text: the keys that these figures take, and the calls that draw them unsolved."""
    from matplotlib.figure import Figure

    assert problem.figure
    axes, keys = _RecordingAxes(Figure().add_subplot()), []
    for variant in variants:
        values = problem.work(variant.params)
        keys += [values[p.name] for p in problem.parts if p.name in parameters(problem.figure)]
        problem.apply(problem.figure, values | {"ax": axes, "solved": False})
    return _as_text(keys), _as_text(axes.calls)


def _as_text(value: object) -> str:
    text = json.dumps(value, default=_as_data, skipkeys=True)
    # The last digits of a float differ from one machine to another.
    return re.sub(r"-?\d+\.\d+(e-\d+)?", lambda found: f"{round(float(found[0]), 6) + 0.0}", text)


class _RecordingAxes:
    """Stands for real axes, and lists the calls that are made on them."""

    def __init__(self, axes: Any) -> None:
        self._axes = axes
        self.calls: list[object] = []

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self._axes, name)

        def call(*args: Any, **kwargs: Any) -> Any:
            self.calls.append((name, args, sorted(kwargs.items())))
            return attribute(*args, **kwargs)

        return call if callable(attribute) else attribute


def _as_data(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return re.sub(r" at 0x\w+", "", str(value))
