"""Recording the reference solution's results for a topic's picture.

A handout has no reference solution to call, so it draws from these values.
"""

import warnings
from types import SimpleNamespace
from typing import Any, NoReturn

from grader.course.course import Course
from grader.course.decorators import Function
from grader.records.plain import encode
from grader.records.topic import Topic
from grader.student.live import live_frame, live_settings


class _CannotRecord(BaseException):
    """A picture got an object, or called with no arguments, so that the result is the solution."""


def reference_values(course: Course, topic: Topic) -> dict[str, list[str]]:
    """Draw the picture, and return what each reference function returned, in call order.

    The result is empty if there is no picture, or if its values cannot go into a handout.
    """
    path = course.folder(topic.name) / "picture.py"
    if not path.is_file():
        return {}
    from matplotlib.figure import Figure

    values: dict[str, list[str]] = {}

    def recorded(name: str, reference: Function) -> Function:
        def function(*args: Any, **kwargs: Any) -> Any:
            if not (args or kwargs):
                raise _CannotRecord
            value = reference(*args, **kwargs)
            values.setdefault(name, []).append(encode(value, _refuse).decode())
            return value

        return function

    functions = {e.name: recorded(e.name, e.reference) for e in topic.exercises if e.reference}
    picture = course.modules.load(path)
    try:
        with (
            course.modules.reporting_errors(path),
            topic.given.in_reach(),
            warnings.catch_warnings(action="ignore"),
        ):
            picture.draw(Figure().subfigures(), SimpleNamespace(**functions))
    except _CannotRecord:
        return {}
    return values


def live_picture(course: Course, topic: Topic) -> dict[str, Any] | None:
    """The settings of a topic's live picture, if it has one. The solution has to draw it."""
    path = course.folder(topic.name) / "live.py"
    if not path.is_file():
        return None
    live = course.modules.load(path)
    functions = SimpleNamespace(**{e.name: e.reference for e in topic.exercises})
    with course.modules.reporting_errors(path), topic.given.in_reach():
        settings = live_settings(live)
        values = {slider["name"]: slider["start"] for slider in settings["sliders"]}
        list(live_frame(live, functions, settings["points"], values))
    return settings


def _refuse(_value: object) -> NoReturn:
    raise _CannotRecord
