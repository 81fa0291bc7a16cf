"""Drawing an ordinary axis quickly.

matplotlib makes five objects for each tick, and lays out each label three times. That is half
of what a small figure costs. Here one tick draws them all, and each label is measured only once.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axis import Axis, Tick
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.ticker import NullLocator, ScalarFormatter
from matplotlib.transforms import Bbox

# By a label's style and then its text: its box around its anchor, and the height of its baseline.
_layouts: dict[object, dict[str, tuple[Bbox, float]]] = {}


def draw_quickly(axis: Axis) -> None:
    """Have the axis drawn the quick way, unless its author has made it unusual."""
    axis.draw = partial(_draw, axis)  # type: ignore[method-assign]


def _draw(axis: Axis, renderer: RendererBase) -> None:
    shown = _shown_ticks(axis) if _is_ordinary(axis) else {}
    if not shown or axis.get_major_formatter().get_offset() or "$" in "".join(shown.values()):
        type(axis).draw(axis, renderer)
        return
    tick, along = axis.majorTicks[0], int(axis is axis.axes.yaxis)
    _draw_lines(tick, list(shown), along, renderer)
    anchors = np.tile(tick.label1.get_position(), (len(shown), 1)).astype(float)
    anchors[:, along] = list(shown)
    corners = _draw_labels(tick.label1, list(shown.values()), anchors, renderer)
    position = list(axis.label.get_position())
    position[1 - along] = corners[:, 1 - along].min() - renderer.points_to_pixels(axis.labelpad)
    axis.label.set_position((position[0], position[1]))
    axis.label.draw(renderer)


def _is_ordinary(axis: Axis) -> bool:
    """Whether the ticks are all alike, with upright numbers on the usual side."""
    tick = axis.majorTicks[0]
    return (
        axis.get_visible()
        and len(axis.majorTicks) == 1  # the others are made, as copies of it, when first asked for
        and type(axis.get_major_formatter()) is ScalarFormatter
        and type(axis.get_minor_locator()) is NullLocator
        and axis.get_label_position() in ("bottom", "left")
        and getattr(axis, "_autolabelpos", False)  # were this renamed, it would only be slower
        and tick.label1.get_visible()
        and not (tick.label2.get_visible() or tick.label1.get_rotation())
    )


def _shown_ticks(axis: Axis) -> dict[float, str]:
    places = list(axis.get_majorticklocs())
    low, high = sorted(axis.get_view_interval())
    slack = (high - low) * 1e-10
    texts = zip(places, axis.get_major_formatter().format_ticks(places), strict=True)
    return {place: text for place, text in texts if low - slack <= place <= high + slack}


def _draw_lines(tick: Tick, places: Sequence[float], along: int, renderer: RendererBase) -> None:
    """Draw all the grid lines as one line, and likewise the tick marks."""
    for line in (tick.gridline, tick.tick1line, tick.tick2line):
        if line.get_visible():
            before: Any = line.get_data()
            across = [*before[1 - along], np.nan]  # NaN lifts the pen
            data = [np.repeat(places, len(across)), np.array(across * len(places))]
            line.set_data(*(data[::-1] if along else data))
            line.draw(renderer)
            line.set_data(*before)


def _draw_labels(
    label: Text, texts: Sequence[str], anchors: np.ndarray, renderer: RendererBase
) -> np.ndarray:
    """Draw each text at its anchor in the style of `label`. Return their lower left corners."""
    font, pen = label.get_fontproperties(), renderer.new_gc()
    pen.set_foreground(label.get_color())
    alignment = label.get_horizontalalignment(), label.get_verticalalignment()
    style = type(renderer), renderer.points_to_pixels(1), font.copy(), alignment
    layouts, corners = _layouts.setdefault(style, {}), label.get_transform().transform(anchors)
    for text, corner in zip(texts, corners, strict=True):
        if text not in layouts:
            layouts[text] = _layout(label, text, renderer)
        box, baseline = layouts[text]
        x, y = corner[0] + box.x0, corner[1] + baseline
        height = renderer.get_canvas_width_height()[1]
        renderer.draw_text(pen, x, height - y if renderer.flipy() else y, text, font, 0)
        corner += box.p0
    return corners


def _layout(label: Text, text: str, renderer: RendererBase) -> tuple[Bbox, float]:
    def box(vertical: Any) -> Bbox:
        font, horizontal = label.get_fontproperties(), label.get_horizontalalignment()
        sample = Text(0, 0, text, fontproperties=font, ha=horizontal, va=vertical)
        sample.set_figure(label.figure)
        return sample.get_window_extent(renderer)

    aligned = box(label.get_verticalalignment())
    return aligned, aligned.y0 - box("baseline").y0
