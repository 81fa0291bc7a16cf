"""Follow-through for code: a function loses no marks to an earlier exercise that it calls.

The function is judged again in a fresh copy of the code, where the reference answers each call of
such a helper from outside. Only that one function's verdict is taken from the copy, and only
earlier exercises are stood in for, so the reference never answers for the one that is being marked.
"""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from grader.checks.judge import Judge
from grader.checks.reference import Reference
from grader.checks.verdict import Verdict
from grader.records.calls import Call, Code, Reply, Student
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.imports import imported_files
from grader.runner.needs import DEFINITIONS
from grader.runner.statements import parsable_statements

FAILURES = (Outcome.WRONG, Outcome.CRASHED, Outcome.TIMED_OUT, Outcome.UNREADABLE)
# Loads the student's code anew, since a stand-in stays once it has been put in.
Reload = Callable[[], AbstractContextManager[Student]]


class _WithRightHelpers:
    """A student whose calls of these exercises go to the reference."""

    def __init__(self, student: Student, helpers: Sequence[Exercise]) -> None:
        self._student = student
        self._stand_ins = {helper: partial(self._answer_for, helper) for helper in helpers}
        self.used: dict[str, None] = {}

    def answer(self, call: Call) -> Reply:
        assert call.link
        stand_ins = tuple(
            (helper.topic, helper.name, call.link.add_callback(function))
            for helper, function in self._stand_ins.items()
        )
        return self._student.answer(replace(call, stand_ins=stand_ins))

    def _answer_for(self, helper: Exercise, /, *args: Any, **kwargs: Any) -> Any:
        self.used[helper.name] = None
        with helper.given.in_reach():
            return Reference(helper.reference, remember=False)(*args, **kwargs)


def follow_through(
    code: Code, verdicts: Sequence[Verdict], judge: Judge, reload: Reload
) -> list[Verdict]:
    """The verdicts, each replaced by a better one where a wrong helper was all that cost it."""
    settled: list[Verdict] = []
    for verdict in verdicts:
        settled.append(with_right_helpers(verdict, settled, code, judge, reload))
    return settled


def with_right_helpers(
    verdict: Verdict, earlier: Sequence[Verdict], code: Code, judge: Judge, reload: Reload
) -> Verdict:
    """The verdict with the reference in place of the earlier exercises that failed, if better."""
    if helpers := wrong_helpers(verdict, earlier, code):
        with reload() as loaded:
            student = _WithRightHelpers(loaded, helpers)
            second = judge.verdict(verdict.exercise, student)
        if student.used and second.score > verdict.score:
            return replace(second, helpers=list(student.used))
    return verdict


def wrong_helpers(verdict: Verdict, earlier: Sequence[Verdict], code: Code) -> list[Exercise]:
    """The failed exercises that are more than placeholders, and that a failed function may call."""
    wrong = [one.exercise for one in earlier if one.outcome in FAILURES]
    if not wrong or verdict.outcome not in FAILURES:
        return []
    own = code.texts_of(verdict.exercise.topic)
    texts = [*own, *(code.modules[name] for name in imported_files(own, code.modules.get))]
    # A name after `def` or in a docstring's backticks is no call.
    used = [e for e in wrong if re.search(rf"(?<!def )(?<!`)\b{e.name}\b", "\n".join(texts))]
    statements = (one for text in texts for one in parsable_statements(text)) if used else ()
    latest = {one.name: one for one in statements if isinstance(one, DEFINITIONS)}
    return [e for e in used if e.name not in latest or not _is_placeholder(latest[e.name])]


def _is_placeholder(definition: ast.stmt) -> bool:
    """Whether it ignores its arguments, as `return 0` does, or has none and returns nothing."""
    nodes = list(ast.walk(definition))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
    return not (arguments & read if arguments else returns)
