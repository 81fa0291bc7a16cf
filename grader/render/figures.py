"""A question's figure as a picture."""

import io
import pickle
import warnings
from functools import cache
from typing import TYPE_CHECKING, Literal

from grader.errors import CourseError
from grader.records.questions import Question

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SIZE = (3.4, 3.0)  # inches
Kind = Literal["svg", "png"]


def draw_figure(question: Question, *, solved: bool, kind: Kind = "svg") -> bytes:
    """Return the question's figure as SVG or PNG.

    The bytes are the same on every run, so that rebuilding gives the same sheets.
    """
    from matplotlib import rc_context

    from grader.render.axis import draw_quickly
    from grader.render.svg import to_svg

    if question.figure is None:
        raise ValueError(f"{question.topic}/{question.name} has no figure")
    with rc_context({"svg.hashsalt": "mldrills", "font.size": 9}), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")  # it would print as a box
        figure = pickle.loads(_blank_figure()[0])
        (axes,) = figure.axes
        question.figure(axes, solved)
        _leave_room_for_labels(axes)
        draw_quickly(axes.xaxis)
        draw_quickly(axes.yaxis)
        try:
            return to_svg(figure) if kind == "svg" else _to_png(figure)
        except (UserWarning, ValueError) as error:
            path = f"templates/{question.topic}/{question.name}.py"
            fix = "Label it with plain symbols that the figure's font has."
            cause = f"the figure cannot be drawn. {str(error).strip()}"
            raise CourseError.at(path, None, cause, fix) from None


@cache
def _blank_figure() -> tuple[bytes, "Figure"]:
    """A figure with empty axes, and its pickle, which loads faster than a figure is made.

    The figure is kept because its copies refer to its transforms by `id`, which must stay taken.
    """
    from matplotlib.figure import Figure

    figure = Figure(figsize=SIZE, dpi=130)
    figure.add_axes((0.14, 0.14, 0.82, 0.82))
    return pickle.dumps(figure), figure


def _leave_room_for_labels(axes: "Axes") -> None:
    """Size the margins by counting characters. matplotlib's layout would draw the figure twice."""
    ticks = axes.yaxis.get_major_formatter().format_ticks(list(axes.get_yticks()))
    left = min(0.1 + 0.025 * max(map(len, ticks), default=0), 0.4)
    top = 0.91 if axes.get_title() else 0.96
    axes.set_position((left, 0.14, 0.96 - left, top - 0.14))


def _to_png(figure: "Figure") -> bytes:
    """Return a small PNG with few colours.

    An export holds a thousand figures, and an LMS limits the size of an upload.
    """
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    picture = io.BytesIO()
    image.quantize(64, Image.Quantize.MEDIANCUT).save(picture, "png")
    return picture.getvalue()
