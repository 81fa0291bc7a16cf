"""The quick ways of drawing a figure give what matplotlib's own way gives."""

import io
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

from grader.errors import CourseError
from grader.render import ticks
from grader.render.figures import draw_figure
from grader.render.svg import to_svg

STYLES = {
    "a grid at equal scales": lambda ax: (
        ax.grid(linestyle=":"),
        ax.set(aspect=1, adjustable="datalim"),
    ),
    "an offset": lambda ax: ax.set(ylim=(1e6, 1e6 + 1), xlim=(5, -120)),
    "both sides": lambda ax: ax.tick_params(top=True, labeltop=True, colors="red", rotation=40),
    "on the right": lambda ax: (ax.yaxis.tick_right(), ax.yaxis.set_label_position("right")),
    "through the origin": lambda ax: ax.spines[["left", "bottom"]].set_position("zero"),
    "one red label": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "a twin": lambda ax: ax.twinx().plot([0, 9]),
    "no axes": lambda ax: ax.axis("off"),
}


def question(style):
    def figure(ax, solved):
        ax.plot([-2, 3], [-15, 20])
        ax.set(xlabel="x₁", ylabel="y", title="θ")
        style(ax)

    return SimpleNamespace(topic="a", name="b", figure=figure)


@pytest.mark.parametrize("name", STYLES)
def test_one_tick_draws_what_many_would(name, monkeypatch):
    def pixels():
        png = draw_figure(question(STYLES[name]), solved=False, kind="png")
        return np.asarray(Image.open(io.BytesIO(png)).convert("L"), int)

    quick = pixels()
    monkeypatch.setattr(ticks, "share_one_tick", lambda axis: None)
    assert (abs(quick - pixels()) > 60).sum() < 10


def test_remembered_text_changes_no_byte():
    for size in (9, 9, 14):
        figure, saved = Figure(dpi=130), io.BytesIO()
        figure.text(0.5, 0.5, "x₁ − 12", size=size, ha="right")
        figure.text(0.2, 0.2, "21\n$x^2$", weight="bold")
        with rc_context({"svg.hashsalt": "same"}):
            figure.savefig(saved, format="svg", metadata={"Date": None, "Creator": None})
            assert to_svg(figure) == saved.getvalue()


def test_a_missing_glyph_is_refused_every_time():
    for _time in range(2):
        with pytest.raises(CourseError, match="cannot be drawn"):
            draw_figure(question(lambda ax: ax.set_xlabel("가")), solved=False)
