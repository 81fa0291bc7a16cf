"""Checking a topic with the `Checker` that pytest uses."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.i18n import _
from grader.packages import pip_name
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.failure import printable
from grader.site.browser.packages import cannot_be_had
from grader.site.browser.session import Session
from grader.student.checking.checker import Checker
from grader.student.checking.printing import MOST_PRINTED
from grader.student.checking.results import Result


def check(session: Session, topic: str, code: Mapping[str, str]) -> dict[str, Any]:
    """Return the `results` of a topic's exercises or, if its checks cannot run here, `why_not`.

    The name of each exercise is reported as it starts, and its result as it ends.
    """
    session.save_code(code)
    try:
        exercises = session.handout.topic(topic).exercises
    except InputError:
        if not session.packages.missed:
            raise
        return {"results": [], "why_not": cannot_be_had(session.packages.missed)}
    results = []
    with closing(Checker(session.handout, session.time_limit)) as checker:
        for exercise in exercises:
            session.report({"checking": exercise.name})
            results.append(_result(session, checker, exercise))
            session.report({"result": results[-1]})
    return {"results": results}


def _result(session: Session, checker: Checker, exercise: Exercise) -> dict[str, Any]:
    printed = checker.student(exercise.topic).printed
    printed.clear()
    result = checker.check(exercise)
    session.packages.fetch_missed()
    shown = asdict(result) | {"label": result.outcome.label, "file": Path(result.file).stem}
    shown |= _prints(result, [printable(text) for text in printed.values()])
    lacking = session.packages.missed
    if lacking and not result.passed:  # a check that could not run has lost no points
        shown["notes"] = [note for note in result.notes if not note.startswith(f"{result.name}: ")]
    if result.outcome is not Outcome.GRADER_ERROR:  # else it is the check that could not import
        lacking = lacking & {pip_name(result.lacks)}
    if lacking:
        lines = [cannot_be_had(lacking)]
        shown |= {"outcome": "unchecked", "label": _("not checked"), "lines": lines, "advice": ""}
    return shown


def _prints(result: Result, by_call: list[str]) -> dict[str, str]:
    """The start of what the failed call `printed`, and `all_printed`, which the page folds away.

    There is no `pytest -s` here to show the rest, or to show what passing code printed.
    """
    start = result.printed
    if result.passed:
        whole = "".join(by_call)
    else:
        whole = next((text for text in by_call if start and text.startswith(start)), "")
    return {
        "printed": f"{start}\n…" if result.printed_more else start,
        "all_printed": whole if len(whole) <= MOST_PRINTED else f"{whole[:MOST_PRINTED]}…",
    }
