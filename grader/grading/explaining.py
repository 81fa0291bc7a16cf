"""Diagnosing a submission's failed functions in a fresh worker, once for identical code."""

import ast
import re
from collections.abc import Sequence
from functools import lru_cache

from grader.checks.verdict import Verdict
from grader.course.settings import Limits
from grader.diagnosis.diagnoser import Diagnoser, needs_diagnosis
from grader.diagnosis.explaining.findings import Explanation
from grader.i18n import current_language
from grader.records.calls import Code, Place, is_cell
from grader.records.topic import Exercise
from grader.runner.needs import Needs
from grader.runner.statements import line_numbers, parsable_statements, source_lines
from grader.sandbox.backend import Backend
from grader.sandbox.worker import Worker

_MOST_REMEMBERED = 5000
# A class has no time for a long search in every function, but has for a student's only wrong one.
_EFFORT_FOR_ONE, _EFFORT_FOR_SEVERAL = 2, 0.3
_COMMENT = re.compile(r"""^([^"'#]*)#.*""")  # where no string comes before it


class Explainer:
    """Diagnoses the failed functions of one submission after another."""

    def __init__(self, exercises: Sequence[Exercise], backend: Backend, limits: Limits) -> None:
        self._exercises, self._backend, self._limits = exercises, backend, limits
        self._diagnoser = Diagnoser()
        self._remembered: dict[object, tuple[Explanation, list[Place]]] = {}

    def explanations(self, code: Code, verdicts: Sequence[Verdict]) -> list[Explanation]:
        """An explanation for each verdict, which is empty where none is needed."""
        # The worker that was graded has seen secret inputs. This one starts only if it is called.
        with Worker(self._backend, code, self._exercises, self._limits) as worker:
            return [self._explain(code, one, verdicts, worker) for one in verdicts]

    def _explain(
        self, code: Code, verdict: Verdict, others: Sequence[Verdict], worker: Worker
    ) -> Explanation:
        if not (verdict.trial and needs_diagnosis(verdict)):
            return Explanation()
        exercise, texts = verdict.exercise, code.sources
        lines = _lines_behind(exercise, code)
        failure = (verdict.trial.check.name, verdict.outcome, verdict.advice)
        effort = _EFFORT_FOR_ONE if sum(map(needs_diagnosis, others)) == 1 else _EFFORT_FOR_SEVERAL
        key = (exercise, failure, effort, current_language(), *lines.values())
        if key in self._remembered:
            explanation, places = self._remembered[key]
            return explanation.moved(dict(zip(places, lines, strict=True)))
        explanation = self._diagnoser.explain(
            verdict, worker, texts, self._exercises, others, effort
        )
        if len(self._remembered) < _MOST_REMEMBERED and not worker.ran_out_of_time:
            self._remembered[key] = explanation, list(lines)
        return explanation


def _lines_behind(exercise: Exercise, code: Code) -> dict[Place, str]:
    """The code that an exercise depends on, by line, and the whole of any file that it names.

    Students for whom this is the same get the same diagnosis.
    """
    texts = code.sources
    sources = [name for name in texts if name == exercise.topic or is_cell(name)]
    statements, needs = _parsed(tuple((name, texts[name]) for name in sources))
    needed = needs.statements_for([exercise.name])
    split = {name: source_lines(texts[name]) for name in sources}
    places = [
        Place(statements[one], n) for one in statements if one in needed for n in line_numbers(one)
    ]
    written = {p: _COMMENT.sub(r"\1", split[p.source][p.line - 1]).rstrip() for p in places}
    lines = {place: text for place, text in written.items() if text}
    words = set(re.findall(r"\w+", " ".join(lines.values())))
    if words.intersection(code.modules).difference(sources):
        lines |= {Place(name): text for name, text in code.modules.items() if name not in sources}
    return lines


@lru_cache(1)
def _parsed(texts: tuple[tuple[str, str], ...]) -> tuple[dict[ast.stmt, str], Needs]:
    statements = {one: name for name, text in texts for one in parsable_statements(text)}
    return statements, Needs(list(statements))
