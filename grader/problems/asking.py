"""Turning a variant into the question that a student reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

import numpy as np

from grader.course.decorators import PartTag, error_at_function
from grader.course.settings import WrittenQuestion, in_language
from grader.course.topic_words import one_line
from grader.errors import CourseError
from grader.i18n import N_, _, speaking
from grader.problems.formulas import Formula
from grader.problems.keys import Follower, key, wrong_answers
from grader.problems.numbers import fixed, short
from grader.problems.problem import Problem
from grader.problems.wording import Wording, render
from grader.records.questions import (
    Kind,
    Option,
    Part,
    Question,
    Variant,
    WrongAnswer,
    part_labels,
)

# Korean names a place by an ordinal word, so each up to MAX_PLACES has its own sentence.
_ROUNDINGS = (
    N_("Round to a whole number."),
    N_("Round to 1 decimal place."),
    N_("Round to 2 decimal places."),
    N_("Round to 3 decimal places."),
)


def ask(
    problem: Problem, variant: Variant, language: str, number: int = 1, parts: Sequence[str] = ()
) -> Question:
    """Put a variant into words, and work out its keys afresh from its numbers.

    `parts` names the parts that a release froze. By default, all parts are asked.
    """
    formulas = {formula.name: formula for formula in problem.parts}
    for name in set(parts) - formulas.keys():
        fix = "Restore it, or draw the assignment anew with --redraw."
        raise CourseError.at(problem.path, None, f"the released part `{name}` is gone.", fix)
    label = part_labels(number, parts or list(formulas))
    values = problem.work(variant.params)
    wording = render(problem, values | {"label": dict.fromkeys(formulas, "") | label}, language)
    typed, written = [], []
    with speaking(language):
        for name in label:
            formula = formulas[name]
            if formula in problem.typed:
                typed.append(_part(problem, formula, variant, values, wording, label[name]))
            else:
                prompt, points = wording.section(name), formula.tag.points
                written.append(_written_part(name, label[name], prompt, values[name], points))

    def figure(axes: Any, solved: bool) -> None:
        if problem.figure:
            problem.apply(problem.figure, values | {"ax": axes, "solved": solved})

    return Question(
        topic=problem.topic,
        name=problem.name,
        number=number,
        variant=variant,
        title=wording.title,
        statement=wording.statement,
        parts=tuple(typed),
        solution=wording.section("solution"),
        figure=figure if problem.figure else None,
        written=tuple(written),
    )


def ask_written(name: str, asked: WrittenQuestion, language: str, number: int) -> Question:
    """A written question of course.toml, as a question whose only part is that one."""
    with speaking(language):
        text, title, guide = map(in_language, (asked.text, asked.title, asked.guide))
        part = _written_part(name, name, text, "", asked.points)
        title = title or _("In your own words")
    return Question("", name, number, Variant({}), title, "", (), guide, written=(part,))


def without_functions(question: Question) -> Question:
    """The question with no figure and no follow-through, so that it can be stored as data."""
    parts = tuple(replace(part, follow=None) for part in question.parts)
    return replace(question, figure=None, parts=parts)


def _written_part(name: str, label: str, prompt: str, guide: object, points: float) -> Part:
    return Part(
        name=name,
        label=label,
        kind="written",
        prompt=prompt,
        instruction="",
        precision="",
        answer="" if guide is None else str(guide),
        tolerance=0.0,
        places=None,
        points=float(points),
    )


def _part(
    problem: Problem,
    formula: Formula,
    variant: Variant,
    values: Mapping[str, Any],
    wording: Wording,
    label: str,
) -> Part:
    tag, shown = formula.tag, variant.options.get(formula.name, [])
    answer = key(formula, values, shown)
    if answer is None:
        cause = f"gives no single answer for {dict(variant.params)}."
        fix = "Correct it, or draw the assignment anew with --redraw."
        raise error_at_function(formula.function, cause, fix)
    sentences = {f.__name__: one_line(f.__doc__ or "") for f in formula.mistakes} | wording.mistakes
    found = wrong_answers(problem, formula, values, shown)
    mistakes = [
        WrongAnswer(n, wrong, sentences[n]) for n, wrong in found.items() if wrong != answer
    ]
    prompt, texts = wording.options(formula.name, tag.options)
    options = []
    for letter, option in zip(ascii_lowercase, shown, strict=False):
        if tag.options and option not in texts:
            fix = f"Add a line `- {option}: ...` under `## {formula.name}`."
            raise CourseError.at(wording.path, None, f"the option `{option}` has no text.", fix)
        text, why = texts[option] if tag.options else (f"${fixed(option, tag.places or 0)}$", "")
        known = [wrong.explanation for wrong in mistakes if wrong.value == letter]
        if why and not known and tag.kind == "choice" and letter != answer:
            mistakes.append(WrongAnswer(option, letter, why))
        options.append(Option(letter, text, known[0] if known else why))

    uses = problem.uses(formula)
    precision = "" if options else _precision(tag)
    return Part(
        name=formula.name,
        label=label,
        kind=tag.kind,
        prompt=prompt,
        instruction=f"{_how_to_answer(tag.kind, int(np.size(answer)))} {precision}".strip(),
        precision=precision,
        answer=answer,
        tolerance=0.0 if options else tag.tolerance,
        places=tag.places,
        points=float(tag.points),
        options=tuple(options),
        mistakes=tuple(mistakes),
        uses=uses,
        follow=Follower(problem, formula, variant, sentences) if uses else None,
    )


def _how_to_answer(kind: Kind, count: int) -> str:
    if kind == "choice":
        return _("Choose one.")
    if kind == "choices":
        return _("Choose all that apply.")
    return _("Give {count} numbers, separated by commas.", count=count) if kind == "vector" else ""


def _precision(tag: PartTag) -> str:
    if tag.within is not None:
        return _("Answer to within ±{tolerance}.", tolerance=short(tag.within))
    if tag.places is None:
        return _("Give the exact value.")
    return _(_ROUNDINGS[tag.places])
