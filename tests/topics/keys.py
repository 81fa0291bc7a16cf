"""The built-in course's references and drawn keys, to hold against independent methods."""

from types import SimpleNamespace

import numpy as np

from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.course.course import Course
from grader.problems.asking import ask
from grader.problems.drawing import draw_variant
from grader.problems.problem import load_problem
from tests.support import ROOT

COURSE = Course(ROOT)


def reference(topic):
    return SimpleNamespace(**{e.name: e.reference for e in COURSE.topic(topic).exercises})


def verdict(topic, name, function):
    (exercise,) = [e for e in COURSE.topic(topic).exercises if e.name == name]
    return Judge().verdict(exercise, TrustedFunction(function))


def drawn(topic, name, count=10):
    """Each variant's parameters, and its keys: numbers, or the names of the right options."""
    problem = load_problem(COURSE, topic, name)
    for seed in range(count):
        variant = draw_variant(problem, "keys", seed)
        keys = {}
        for part in ask(problem, variant, "en").parts:
            keys[part.name] = part.answer
            if part.options:
                shown = zip(part.options, variant.options[part.name], strict=True)
                right = [value for option, value in shown if option.letter in part.answer]
                keys[part.name] = right[0] if part.kind == "choice" else set(right)
        params = {k: np.array(v) if isinstance(v, list) else v for k, v in variant.params.items()}
        yield SimpleNamespace(**params), SimpleNamespace(**keys)
