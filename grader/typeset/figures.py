"""A question's figure as a picture."""

import io
from typing import Literal

from grader.records.questions import Question

SIZE = (3.4, 3.0)  # inches


def draw_figure(question: Question, *, solved: bool, kind: Literal["svg", "png"] = "svg") -> bytes:
    """The same bytes on every run, so that rebuilding gives the same sheets."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    if question.figure is None:
        raise ValueError(f"{question.topic}/{question.name} has no figure")
    with rc_context({"svg.hashsalt": "mldrills", "font.size": 9}):
        figure = Figure(figsize=SIZE)
        question.figure(figure.add_axes((0.14, 0.14, 0.83, 0.82)), solved)
        picture = io.BytesIO()
        metadata = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
        figure.savefig(picture, format=kind, dpi=130, metadata=metadata)
    return picture.getvalue()
