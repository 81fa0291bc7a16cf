"""A topic's picture, drawn with the student's functions and with the reference's."""

import io
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from grader.errors import InputError
from grader.files import write_file
from grader.i18n import _, current_language, say, speaking
from grader.records.calls import Call, Student
from grader.records.plain import encode
from grader.records.topic import Exercise, Topic
from grader.student.checking.checker import Checker, checking
from grader.student.display.terminal import wrap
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


class _NoValue(BaseException):
    """A function gave nothing to draw. Its arguments are lines that say why."""


def draw_topic(workspace: Workspace, name: str) -> tuple[Path, list[str]]:
    """Save `pictures/<topic>.png`. Also returns why the student's panel is unfinished, if it is."""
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
        with checking(workspace) as checker:
            trouble = _draw_own(panels[0], picture, checker, topic)
        panels[0].suptitle(_("Your functions"))
        if references:
            with workspace.modules.reporting_errors(Path(picture.__file__ or name)):
                picture.draw(panels[1], SimpleNamespace(**references))
            panels[1].suptitle(_("The reference"))
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=110)
    path = workspace.root / "pictures" / f"{name}.png"
    write_file(path, png.getvalue())
    return path, trouble


def _draw_own(panel: "SubFigure", picture: ModuleType, checker: Checker, topic: Topic) -> list[str]:
    """Draw the student's panel. Return lines that say why it is unfinished, if it is."""
    trouble = checker.why_unreadable(topic.name)
    try:
        try:
            if not trouble:
                picture.draw(panel, _functions(topic, checker.student(topic.name)))
        except _NoValue as stop:  # what was drawn so far stays
            trouble = list(stop.args)
        panel.figure.draw_without_rendering()
    except Exception:
        panel.clear()
        check = f"pytest exercises/{topic.name}.py"
        trouble = trouble or [_("Your results cannot be drawn. To see why: `{how}`", how=check)]
    if trouble:
        for axes in panel.axes:
            axes.set_visible(axes.has_data())
        text = "\n".join(line for paragraph in trouble for line in wrap(paragraph, 56))
        box = {"boxstyle": "round,pad=0.8", "facecolor": "#fff8e1", "edgecolor": "#e0b000"}
        panel.text(0.5, 0.5, text, ha="center", va="center", bbox=box, parse_math=False)
    return trouble


def _functions(topic: Topic, student: Student) -> SimpleNamespace:
    """Wrap the student's exercises as ordinary functions, which raise `_NoValue` on a fault."""

    def caller(exercise: Exercise) -> Callable[..., Any]:
        def function(*args: Any, **kwargs: Any) -> Any:
            call = Call(topic.name, exercise.name, encode([args, kwargs]), exercise.restricted)
            reply = student.answer(call)
            if fault := reply.fault:
                heading = f"{exercise.name}: {fault.outcome.label}"
                raise _NoValue(*filter(None, (heading, fault.cause, fault.quote[:200])))
            return reply.value

        return function

    return SimpleNamespace(**{exercise.name: caller(exercise) for exercise in topic.exercises})
