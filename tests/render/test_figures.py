"""The quick ways of drawing a figure give what matplotlib's own way gives."""

import io
from types import SimpleNamespace

import numpy as np
import pytest
import typst
from PIL import Image

from grader.errors import CourseError
from grader.render import axis, svg
from grader.render.figures import draw_figure

STYLES = {
    "a grid at equal scales": lambda ax: (
        ax.grid(linestyle=":"),
        ax.set(aspect=1, adjustable="datalim"),
    ),
    "a title": lambda ax: ax.set_title("θ"),
    "an offset": lambda ax: ax.set(ylim=(1e6, 1e6 + 1), xlim=(5, -120)),
    "both sides": lambda ax: ax.tick_params(top=True, labeltop=True, colors="red", rotation=40),
    "on the right": lambda ax: (ax.yaxis.tick_right(), ax.yaxis.set_label_position("right")),
    "through the origin": lambda ax: ax.spines[["left", "bottom"]].set_position("zero"),
    "one red label": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "a twin": lambda ax: ax.twinx().plot([0, 9]),
    "large red numbers": lambda ax: ax.tick_params(labelsize=14, labelcolor="#ff000080", pad=9),
    "a label moved": lambda ax: ax.xaxis.set_label_coords(0.9, 0.1),
    "no numbers": lambda ax: ax.tick_params(labelleft=False),
    "maths, and text that is cut off": lambda ax: (
        ax.text(0, 0, "21\n$\\frac{x^2}{3}$", weight="bold", rotation=30, alpha=0.5),
        ax.text(2.9, 5, "cut off", size=20, clip_on=True),
    ),
    "no axes": lambda ax: ax.axis("off"),
}


def question(style):
    def figure(ax, solved):
        ax.plot([-2, 3], [-15, 20])
        ax.set(xlabel="x₁", ylabel="y")
        style(ax)

    return SimpleNamespace(topic="a", name="b", figure=figure)


def pixels(name, kind):
    picture = draw_figure(question(STYLES[name]), solved=False, kind=kind)
    if kind == "svg":
        source = b"#set page(width: auto, height: auto)\n#image(bytes(sys.inputs.svg))"
        inputs = {"sys_inputs": {"svg": picture.decode()}, "ignore_system_fonts": True}
        picture = typst.compile(source, format="png", **inputs)
    return np.asarray(Image.open(io.BytesIO(picture)).convert("L"), int)


def savefig(figure):
    figure.savefig(saved := io.BytesIO(), format="svg")
    return saved.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["svg", "png"])
@pytest.mark.parametrize("name", STYLES)
def test_the_quick_way_draws_the_same_picture(name, kind, monkeypatch):
    quick = pixels(name, kind)
    monkeypatch.setattr(axis, "draw_quickly", lambda axis: None)
    monkeypatch.setattr(svg, "to_svg", savefig)
    assert (abs(quick - pixels(name, kind)) > 70).sum() < 10


def test_a_figure_owes_nothing_to_those_before_it():
    def draw(name):
        return draw_figure(question(STYLES[name]), solved=False)

    first, _others = draw("a title"), [draw("large red numbers"), draw("through the origin")]
    assert draw("a title") == first


def test_a_missing_glyph_is_refused_every_time():
    for _time in range(2):
        with pytest.raises(CourseError, match="cannot be drawn"):
            draw_figure(question(lambda ax: ax.set_xlabel("가")), solved=False)
