"""Telling a student that a function fails through an earlier exercise, as grading will find."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from grader.checks.follow_through import FAILURES, wrong_helpers
from grader.checks.verdict import Verdict
from grader.i18n import N_, _
from grader.records.calls import Code
from grader.records.topic import Exercise
from grader.runner.imports import imported_files
from grader.runner.needs import Needs


def earlier_verdicts(
    verdict: Verdict,
    exercises: Iterable[Exercise],
    code: Code,
    judged: Callable[[Exercise], Verdict],
) -> list[Verdict]:
    """The verdicts of the exercises that come before a failed one, and that its code names."""
    exercise = verdict.exercise
    if verdict.outcome not in FAILURES:
        return []
    needs = Needs.of(code.texts_of(exercise.topic))
    needed = needs.statements_for([exercise.name])
    names = {name for one in needed for name in needs.names(one).reads}
    for file in imported_files(map(ast.unparse, needed), code.modules.get):
        names.update(re.findall(r"\w+", " ".join([code.modules[file], *map(ast.unparse, needed)])))
    before = takewhile(lambda other: other is not exercise, exercises)
    return [judged(other) for other in before if other.name in names]


def helper_advice(
    verdict: Verdict, settled: Verdict, earlier: Sequence[Verdict], code: Code
) -> str:
    """What to say of the failed exercises that a function calls, or "".

    `settled` is the verdict after follow-through. Without a solution, it is `verdict` itself.
    """
    helpers = settled.helpers or [one.name for one in wrong_helpers(verdict, earlier, code)]
    if not helpers:
        return ""
    if settled.helpers and settled.outcome not in FAILURES:
        advice = N_("It fails only because it calls {names}. Grading counts that mistake once.")
    elif verdict.exercise.reference and not settled.helpers:
        advice = N_("It calls {names}, and would fail even if that were right.")
    else:
        advice = N_("It calls {names}, which does not pass yet. Grading counts that mistake once.")
    return _(advice, names=", ".join(f"`{name}`" for name in helpers))
