"""Follow-through for code: a function loses no marks to an earlier exercise that it calls.

The function is judged again in a fresh worker, where each call of such a helper is answered by the
reference from outside. Only that one function's verdict is taken from the worker, and only earlier
exercises are stood in for, so the reference never answers for the function that is being marked.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grader.checks.judge import Judge
from grader.checks.reference import Reference
from grader.checks.verdict import Verdict
from grader.records.calls import Call, Code, Reply, Student
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.needs import DEFINITIONS
from grader.runner.statements import parsable_statements
from grader.sandbox.worker import Worker

_LOST = (Outcome.WRONG, Outcome.CRASHED, Outcome.TIMED_OUT, Outcome.UNREADABLE)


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
    code: Code, verdicts: Sequence[Verdict], judge: Judge, new_worker: Callable[[], Worker]
) -> Iterator[Verdict]:
    """The verdicts, each replaced by a better one where a wrong helper was all that cost it."""
    is_worth_trying = sum(verdict.outcome in _LOST for verdict in verdicts) > 1
    usable = _attempted_and_used(code) if is_worth_trying else lambda name: False
    wrong: list[Exercise] = []
    for verdict in verdicts:
        if verdict.outcome in _LOST and wrong:
            with new_worker() as worker:
                student = _WithRightHelpers(worker, wrong)
                second = judge.verdict(verdict.exercise, student)
            if student.used and second.score > verdict.score:
                verdict = replace(second, helpers=list(student.used))
        if verdict.outcome in _LOST and usable(verdict.exercise.name):
            wrong.append(verdict.exercise)
        yield verdict


def _attempted_and_used(code: Code) -> Callable[[str], bool]:
    """A test of whether other code mentions an exercise, and it is more than a placeholder."""
    statements = [one for text in code.texts for one in parsable_statements(text)]
    nodes = [node for statement in statements for node in ast.walk(statement)]
    mentioned = {node.id for node in nodes if isinstance(node, ast.Name)}
    mentioned |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    mentioned |= {node.name for node in nodes if isinstance(node, ast.alias)}
    latest = {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}
    placeholders = {name for name, definition in latest.items() if _is_placeholder(definition)}
    return lambda name: name in mentioned and name not in placeholders


def _is_placeholder(definition: ast.stmt) -> bool:
    """Whether it ignores its arguments, as `return 0` does, or has none and returns nothing."""
    nodes = list(ast.walk(definition))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
    return not (arguments & read if arguments else returns)
