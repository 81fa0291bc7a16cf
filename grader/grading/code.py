"""Marking one submission's code in a worker, and noticing when grading itself fell short."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from grader.checks.compare import Mismatch
from grader.checks.follow_through import follow_through
from grader.checks.judge import Judge
from grader.checks.notes import loading_notes
from grader.checks.trial import Trial
from grader.checks.verdict import Verdict
from grader.course.settings import Limits
from grader.diagnosis.explaining.findings import Explanation
from grader.grading.explaining import Explainer
from grader.i18n import current_language, in_english, speaking
from grader.packages import pip_name
from grader.records.calls import A_FILE, Call, Code, TopicLimits
from grader.records.results import Crash, Item, Outcome
from grader.records.submission import Flag, Marks
from grader.records.topic import Exercise
from grader.runner.failure import to_fault
from grader.runner.needs import DEFINITIONS, Needs
from grader.runner.statements import parsable_statements
from grader.sandbox.backend import Backend
from grader.sandbox.worker import Worker

_FAILED = (Outcome.WRONG, Outcome.CRASHED, Outcome.TIMED_OUT)
_DATA_FILE = re.compile(r"""([\w-]+\.(?:csv|txt|json|ini|cfg|toml|ya?ml|np[yz]|pkl|dat))['"]""")


def mark_code(
    code: Code,
    exercises: Sequence[Exercise],
    judge: Judge,
    backend: Backend,
    limits: Limits,
    explainer: Explainer | None = None,
) -> Marks:
    """Judge every exercise, with messages in the current language."""
    given = {name: text for one in exercises for name, text in one.given.modules.items()}
    code = replace(code, given=given)
    with Worker(backend, code, exercises, limits) as worker:
        verdicts = judge.verdicts(exercises, worker)
    if code.cells and not worker.ran_out_of_time:
        for index, as_checked in _notebooks_as_checked(code, verdicts):
            with Worker(backend, as_checked, exercises, limits) as second:
                verdict = judge.verdict(exercises[index], second)
            if verdict.outcome is Outcome.PASSED:
                verdicts[index] = verdict
    if not worker.ran_out_of_time:
        verdicts = follow_through(
            code, verdicts, judge, partial(Worker, backend, code, exercises, limits)
        )
    explanations = [Explanation()] * len(verdicts)
    if explainer and not worker.ran_out_of_time:
        explanations = explainer.explanations(code, verdicts)
    return Marks(
        items=tuple(map(_explained_item, verdicts, explanations)),
        flags=tuple(_flags(worker, code, verdicts, limits)),
        output=worker.output,
        notes=tuple(loading_notes(worker.journal, code, verdicts)),
        may_vary=any(map(_may_vary, verdicts)),
    )


def _may_vary(verdict: Verdict) -> bool:
    """Whether a busy machine may have caused a failure, which an ordinary exception rules out."""
    faults = (trial.fault for trial in verdict.trials if trial.fault)
    stopped = (fault for fault in faults if fault.outcome in (Outcome.CRASHED, Outcome.TIMED_OUT))
    return any(fault.exception in (None, "MemoryError", "OSError") for fault in stopped)


def widest_limits(limits: Limits, exercises: Sequence[Exercise]) -> Limits:
    """The course's limits, with those for a whole submission raised to suit every topic."""
    own: list[Limits | TopicLimits] = [
        limits,
        *(exercise.limits for exercise in exercises if exercise.limits),
    ]
    slowest = limits.model_copy(update={"wall_seconds": max(one.wall_seconds for one in own)})
    return limits.model_copy(
        update={
            "memory_mb": max(one.memory_mb for one in own),
            "result_mb": max(one.result_mb for one in own),
            "submission_seconds": slowest.budget_seconds,
        }
    )


def _explained_item(verdict: Verdict, explanation: Explanation) -> Item:
    """The verdict's item with its diagnosis, which changes no score."""
    item = _item(explanation.corrected(verdict))
    if not explanation.findings:
        return item
    message = "\n".join([item.message, *explanation.lines])
    return replace(item, message=message, diagnosis=explanation.record)


def _item(verdict: Verdict) -> Item:
    """The verdict's item, with what the reports need besides its message."""
    item = verdict.item()
    if verdict.trial is None:
        return item
    place, hidden = verdict.place, not verdict.trial.check.public
    crash = Crash(place.source, place.line, hidden) if place and place.line else None
    item = replace(item, advice=verdict.advice, crash=crash)
    if current_language() != "en" and verdict.outcome in (*_FAILED, Outcome.UNREADABLE):
        return replace(item, detail=_english_detail(verdict, verdict.trial))
    return item


def _english_detail(verdict: Verdict, trial: Trial) -> str:
    """What went wrong, in the report's language."""
    with speaking("en"):
        detail = "\n".join(verdict.lines(reveal=True))
    # These were put into words while the check ran.
    earlier = [trial.fault.cause] if trial.fault else []
    if isinstance(trial.error, Mismatch):
        earlier += [trial.error.reason, trial.error.specifics]
    for sentence in earlier:
        detail = detail.replace(sentence, in_english(sentence))
    return detail


def _notebooks_as_checked(code: Code, verdicts: Sequence[Verdict]) -> Iterator[tuple[int, Code]]:
    """For each failed function whose inputs a later cell changes: the notebook up to its check.

    That is the code that the student saw pass. If the later cell defines a function or class, the
    student meant the change, and it counts.
    """
    failed = [(i, v.exercise.name) for i, v in enumerate(verdicts) if v.outcome in _FAILED]
    cells = [_statements(*cell) for cell in enumerate(code.cells)] if failed else []
    needs = Needs([statement for cell in cells for statement in cell])
    for index, name in failed:
        check = re.compile(rf"""(?m)^drills\.check\(.*["']{name}["']\)""")
        end = max((n for n, cell in enumerate(code.cells, 1) if check.search(cell)), default=None)
        if end is None:
            continue
        needed = needs.statements_for([name])
        earlier = {ast.dump(one) for cell in cells[:end] for one in cell if _is_import(one)}
        later = [one for cell in cells[end:] for one in cell if one in needed]
        later = [one for one in later if not (_is_import(one) and ast.dump(one) in earlier)]
        if later and not any(map(_defines_code, later)):
            yield index, replace(code, cells=code.cells[:end])


@lru_cache(maxsize=1024)
def _statements(_position: int, cell: str) -> list[ast.stmt]:
    """Parse a cell, once for the class. With its position, two equal cells get distinct nodes."""
    return parsable_statements(cell)


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _defines_code(statement: ast.stmt) -> bool:
    is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
    return is_lambda or isinstance(statement, DEFINITIONS)


def _names_own_file(exercise: Exercise, code: Code) -> bool:
    """Whether a function's code names a data file that the course does not know of.

    Some ways of reading, such as `configparser`, raise nothing where the file is absent.
    """
    texts = code.texts_of(exercise.topic)
    if not any(map(_DATA_FILE.search, texts)):
        return False
    needed = Needs.of(texts).statements_for([exercise.name])
    nodes = (node for one in needed for node in ast.walk(one))
    constants = (repr(node.value) for node in nodes if isinstance(node, ast.Constant))
    known = " ".join(
        [*exercise.given.files, *(piece.text for piece in exercise.pieces), *exercise.doc.values()]
    )
    return any(found[1] not in known for found in map(_DATA_FILE.search, constants) if found)


def _flags(
    worker: Worker, code: Code, verdicts: Sequence[Verdict], limits: Limits
) -> Iterator[Flag]:
    """Flags for a lack of time, files or packages, which the student may have had at home."""
    if worker.ran_out_of_time:
        message = (
            f"The code used up the {limits.budget_seconds:g} seconds that one submission may take, "
            "so some functions were not checked. Raise `submission_seconds` under [limits] in "
            "course.toml."
        )
        yield Flag("too_slow", message, holds=True, accept="slow")
    faults = [v.trial.fault for v in verdicts if v.trial and v.trial.fault]
    if any(verdict.outcome in _FAILED for verdict in verdicts):
        needed = (failure for failure in worker.journal.failures.values() if failure.needed)
        faults += (to_fault(failure, Call("", "", b""), code) for failure in needed)
    lacks = {fault.lacks for fault in faults if fault.lacks}
    if any(_names_own_file(v.exercise, code) for v in verdicts if v.outcome in _FAILED):
        lacks.add(A_FILE)
    for lacking in sorted(lacks):
        if lacking == A_FILE:
            message = (
                "A function needs a file, a program or the network, which grading does not give "
                "it. Put a file in solutions/TOPIC/given/, or mark the function in an [[override]]."
            )
            yield Flag("missing_file", message, holds=True, accept="missing file")
        else:
            message = (
                f"A function needs `{lacking}`, which is neither installed here nor handed in. "
                f"If it is a package that you allow, install {pip_name(lacking)} and grade again."
            )
            yield Flag("missing_package", message, holds=True, accept=f"missing {lacking}")
