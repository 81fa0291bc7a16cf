"""A part's key and its known wrong answers, worked from a variant's stored numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

import numpy as np

from grader.course.decorators import Function, error_at_function
from grader.errors import CourseError
from grader.problems.formulas import Formula, Formulas
from grader.records.questions import Answer, Variant, WrongAnswer


def key(formula: Formula, values: Mapping[str, Any], shown: Sequence[Any]) -> Answer | None:
    """A part's right answer, or None if it is not finite or not among the options shown."""
    return _as_answer(formula, formula.function, values[formula.name], shown)


def wrong_answers(
    problem: Formulas, formula: Formula, values: Mapping[str, Any], shown: Sequence[Any]
) -> dict[str, Answer]:
    """The answer that each known mistake leads to, by the mistake's name."""
    answers = {
        function.__name__: _as_answer(formula, function, value, shown)
        for function, value in wrong_values(problem, formula, values).items()
    }
    return {name: answer for name, answer in answers.items() if answer is not None}


@dataclass(frozen=True)
class Follower:
    """A part's `follow`: it works the part again from other answers to the earlier parts."""

    problem: Formulas
    formula: Formula
    variant: Variant
    explanations: Mapping[str, str]  # of the known mistakes, by name

    def __call__(self, given: Mapping[str, Answer]) -> tuple[Answer, list[WrongAnswer]] | None:
        shown = self.variant.options.get(self.formula.name, [])
        try:
            values = self.problem.work(self.variant.params, given, until=self.formula)
            answer = key(self.formula, values, shown)
            if answer is None:
                return None
            wrong = wrong_answers(self.problem, self.formula, values, shown)
        except CourseError:  # the formula worked on the right numbers, so these are out of range
            return None
        return answer, [WrongAnswer(n, value, self.explanations[n]) for n, value in wrong.items()]


def wrong_values(
    problem: Formulas, formula: Formula, values: Mapping[str, Any]
) -> dict[Function, Any]:
    """What each wrong formula returns. One that returns None does not apply, and is left out."""
    found = {function: problem.apply(function, values) for function in formula.mistakes}
    return {function: value for function, value in found.items() if value is not None}


def true_options(formula: Formula, function: Function, value: Any) -> list[str]:
    """The option names in `value`, which `function` returned, in the author's order."""
    if value is not None and (isinstance(value, str) or not np.iterable(value)):
        value = [value.item() if isinstance(value, np.generic) else value]
    names = set(() if value is None else value)
    for name in names - set(formula.tag.options):
        fix = f"Return any of: {', '.join(formula.tag.options)}."
        raise error_at_function(function, f"returned {name!r}, which is not an option.", fix)
    return [name for name in formula.tag.options if name in names]


def as_numbers(function: Function, value: Any, dimensions: int) -> Any:
    """`value` as a float array of this many dimensions, or an error that names `function`."""
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        numbers = None
    if numbers is None or numbers.ndim != dimensions:
        fix = "Return a flat list of numbers." if dimensions else "Return one number."
        raise error_at_function(function, f"returned {value!r}.", fix)
    return numbers


def _as_answer(
    formula: Formula, function: Function, value: Any, shown: Sequence[Any]
) -> Answer | None:
    tag = formula.tag
    if tag.options:
        true = true_options(formula, function, value)
        letters = [ascii_lowercase[i] for i, name in enumerate(shown) if name in true]
    else:
        numbers = as_numbers(function, value, int(tag.kind == "vector"))
        if not np.isfinite(numbers).all():
            return None
        if tag.kind != "choice":
            # Float noise is dropped, so that 0.1 + 0.2 is stored and exported as 0.3.
            entries = tuple(float(f"{entry:.13g}") + 0.0 for entry in numbers.round(12).flat)
            return entries if tag.kind == "vector" else entries[0]
        near = np.abs(np.array(shown) - numbers) <= tag.tolerance * (1 + 1e-9)
        letters = [ascii_lowercase[i] for i in np.flatnonzero(near)]
    if tag.kind == "choices":
        return tuple(letters) or None
    return letters[0] if len(letters) == 1 else None
