"""A topic's picture, drawn with the student's functions and with the reference's."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING

from grader.checks.handles import NoValue
from grader.checks.session import Session
from grader.errors import InputError
from grader.files import write_file
from grader.i18n import _, current_language, say, speaking
from grader.records.calls import Student
from grader.records.topic import Topic
from grader.student.checking.checker import checking
from grader.student.display.terminal import wrap
from grader.student.workspace.kit import Kit
from grader.student.workspace.startup import not_installed
from grader.student.workspace.workspace import Workspace

if TYPE_CHECKING:
    from matplotlib.figure import SubFigure

_PANEL_WIDTH, _PANEL_HEIGHT = 6.4, 5.8  # inches
_KOREAN_FONTS = (
    "Malgun Gothic",
    "Apple SD Gothic Neo",
    "AppleGothic",
    "NanumGothic",
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
    "Noto Sans KR",
)


class StudentFunctions:
    """A student's functions, as the `namespace` that a picture calls."""

    def __init__(self, topic: Topic, student: Student) -> None:
        self._session = session = Session(topic.exercises[0], student.answer, public=True)
        functions = {e.name: session.function(e.name) for e in topic.exercises}
        self.namespace = SimpleNamespace(**functions)

    @property
    def culprit(self) -> str:
        """The name of the function that was called last, which is the one that gave no value."""
        return self._session.calls[-1].function

    def explain(self, stop: NoValue) -> list[str]:
        """Lines that say which function gave no value, and why."""
        fault = stop.fault
        heading = f"{self.culprit}: {fault.outcome.label}"
        return list(filter(None, (heading, fault.cause, fault.quote[:200])))


def draw_topic(workspace: Workspace, name: str) -> tuple[Path, list[str]]:
    """Save `pictures/<topic>.png`. Also returns why the student's panel is unfinished, if it is."""
    with checking(workspace) as checker:
        student, unreadable = checker.student(name), checker.why_unreadable(name)
        check = f"pytest exercises/{name}.py"
        png, trouble = picture_png(workspace, name, student, check, unreadable)
    path = workspace.root / "pictures" / f"{name}.png"
    write_file(path, png)
    return path, trouble


def picture_png(
    workspace: Workspace | Kit, name: str, student: Student, check: str, trouble: Sequence[str] = ()
) -> tuple[bytes, list[str]]:
    """A topic's picture, and why the student's panel is unfinished, if it is.

    `check` tells the student how to check their code. With `trouble`, that code is not called.
    """
    try:
        from matplotlib import font_manager, rc_context
        from matplotlib.figure import Figure
    except ModuleNotFoundError as error:
        raise not_installed(error) from None

    topic, picture = workspace.topic(name), workspace.picture(name)
    if picture is None:
        raise InputError(_("The topic `{name}` has no picture.", name=name))
    references = workspace.references(name)
    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = [font for font in _KOREAN_FONTS if font in installed][:1]
    # Without a Korean font, Korean would come out as boxes.
    language = current_language() if fonts else "en"
    with (
        rc_context({"font.family": ["DejaVu Sans", *fonts]}),
        warnings.catch_warnings(action="ignore"),
        speaking(language),
    ):
        count = 2 if references else 1
        figure = Figure(figsize=(_PANEL_WIDTH * count, _PANEL_HEIGHT), layout="constrained")
        figure.suptitle(say(topic.title), fontsize="x-large")
        panels = figure.subfigures(1, count, squeeze=False, wspace=0.06)[0]
        trouble = _draw_own(panels[0], picture, student, topic, check, list(trouble))
        panels[0].suptitle(_("Your functions"))
        if references:
            with (
                workspace.modules.reporting_errors(Path(picture.__file__ or name)),
                topic.given.in_reach(),
            ):
                picture.draw(panels[1], SimpleNamespace(**references))
            panels[1].suptitle(_("The reference"))
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=110)
    return png.getvalue(), trouble


def _draw_own(
    panel: "SubFigure",
    picture: ModuleType,
    student: Student,
    topic: Topic,
    check: str,
    trouble: list[str],
) -> list[str]:
    """Draw the student's panel. Return lines that say why it is unfinished, if it is."""
    functions = StudentFunctions(topic, student)
    try:
        try:
            if not trouble:
                with topic.given.in_reach():
                    picture.draw(panel, functions.namespace)
        except NoValue as stop:  # what was drawn so far stays
            trouble = functions.explain(stop)
        panel.figure.draw_without_rendering()
    except Exception:
        panel.clear()
        trouble = trouble or [_("Your results cannot be drawn. To see why: `{how}`", how=check)]
    if trouble:
        for axes in panel.axes:
            axes.set_visible(axes.has_data())
        text = "\n".join(line for paragraph in trouble for line in wrap(paragraph, 56))
        box = {"boxstyle": "round,pad=0.8", "facecolor": "#fff8e1", "edgecolor": "#e0b000"}
        panel.text(0.5, 0.5, text, ha="center", va="center", bbox=box, parse_math=False)
    return trouble
