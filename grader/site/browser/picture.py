"""One frame of a topic's live picture, computed by the learner's own functions."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from grader.checks.handles import NoValue
from grader.i18n import _
from grader.records.results import Outcome
from grader.site.browser.packages import cannot_be_had
from grader.site.browser.session import Session
from grader.student.checking.checker import Checker
from grader.student.checking.local import LocalStudent
from grader.student.commands.pictures import StudentFunctions
from grader.student.live import live_frame

_loaded: dict[tuple[str, ...], LocalStudent] = {}  # the latest code, by its topic and its texts


def frame(
    session: Session,
    topic: str,
    code: Mapping[str, str],
    points: Sequence[Sequence[float]],
    values: Mapping[str, float],
) -> dict[str, Any]:
    """The `layers` that could be drawn, the `trouble` that ended them, and whether it `is_slow`."""
    handout, student = session.handout, _student(session, topic, code)
    live = handout.modules.load(handout.modules.root / "solutions" / topic / "live.py")
    functions = StudentFunctions(handout.topic(topic), student)
    layers: list[dict[str, Any]] = []
    trouble, is_slow = [], False
    try:
        with handout.topic(topic).given.in_reach(), warnings.catch_warnings(action="ignore"):
            for layer in live_frame(live, functions.namespace, points, values):
                layers.append(layer)
    except NoValue as stop:
        trouble, is_slow = functions.explain(stop), stop.fault.outcome is Outcome.TIMED_OUT
        if stop.fault.outcome is Outcome.UNATTEMPTED:
            name = functions.culprit
            trouble = [_("Write `{function}` and check it, to see more here.", function=name)]
    except Exception:
        trouble = [_("What your functions return here cannot be drawn.")]
    student.forget_calls()
    if session.packages.missed:  # the code is loaded again once the package has been fetched
        session.kept.close()
        trouble = trouble and [cannot_be_had(session.packages.missed)]
    return {"layers": layers, "trouble": trouble, "is_slow": is_slow}


def _student(session: Session, topic: str, code: Mapping[str, str]) -> LocalStudent:
    """The learner's code. It stays loaded between frames, since loading takes longer than one."""
    key = topic, *code.values()
    if key not in _loaded:
        session.kept.close()
        session.save_code(code)
        checker = session.kept.enter_context(closing(Checker(session.handout, session.time_limit)))
        session.kept.callback(_loaded.clear)
        _loaded[key] = checker.student(topic)
    return _loaded[key]
