"""A topic's summaries and hints, with their maths as Unicode text."""

import re
from dataclasses import replace

from grader.course.maths import MATHS, is_formula
from grader.records.topic import Exercise, Topic


def for_terminal(topic: Topic) -> Topic:
    """The topic with its exercises' docstrings and hints as a terminal should show them."""
    return replace(topic, exercises=tuple(map(_exercise, topic.exercises)))


def _exercise(exercise: Exercise) -> Exercise:
    return replace(
        exercise,
        doc={language: _as_text(doc) for language, doc in exercise.doc.items()},
        hints={language: tuple(map(_as_text, hints)) for language, hints in exercise.hints.items()},
    )


def _as_text(text: str) -> str:
    return MATHS.sub(_formula, text)


def _formula(found: re.Match[str]) -> str:
    if not is_formula(found):
        return found[0]
    from grader.render.text_maths import formula  # slow to import, and most topics need none

    return formula(found["display"] or found["inline"])
