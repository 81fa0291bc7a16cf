"""A question's figure as a picture."""

import io
import warnings
from typing import Literal

from grader.errors import CourseError
from grader.records.questions import Question

SIZE = (3.4, 3.0)  # inches


def draw_figure(question: Question, *, solved: bool, kind: Literal["svg", "png"] = "svg") -> bytes:
    """The same bytes on every run, so that rebuilding gives the same sheets."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    if question.figure is None:
        raise ValueError(f"{question.topic}/{question.name} has no figure")
    with rc_context({"svg.hashsalt": "mldrills", "font.size": 9}), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")  # it would print as a box
        figure = Figure(figsize=SIZE)
        question.figure(figure.add_axes((0.14, 0.14, 0.83, 0.82)), solved)
        picture = io.BytesIO()
        metadata = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
        try:
            figure.savefig(picture, format=kind, dpi=130, metadata=metadata)
        except (UserWarning, ValueError) as error:
            path = f"templates/{question.topic}/{question.name}.py"
            fix = "Label it with plain symbols that the figure's font has."
            cause = f"the figure cannot be drawn. {str(error).strip()}"
            raise CourseError.at(path, None, cause, fix) from None
    return picture.getvalue()
