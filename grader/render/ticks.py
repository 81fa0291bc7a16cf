"""Drawing an axis with one tick object. Making one for each tick is a third of a figure's cost."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.ticker import FixedFormatter, FixedLocator, ScalarFormatter


def share_one_tick(axis: Axis) -> None:
    """Have the first tick draw all the others, unless the author has set them apart.

    The axis keeps the tick with the largest label, so its own label stands where it did.
    """
    axes, figure = axis.axes, axis.axes.figure
    is_alone = figure.axes == [axes] and not axes.child_axes and not figure.get_layout_engine()
    is_plain = (
        len(axis.majorTicks) == 1  # the others are made, as copies of it, when first asked for
        and type(axis.get_major_formatter()) is ScalarFormatter
        and not len(axis.get_minorticklocs())
    )
    if is_alone and is_plain and axes.axison and axis.get_visible():
        axes.add_artist(_OtherTicks(axis))


class _OtherTicks(Artist):
    """Is drawn just before its axis, when the limits are final, and leaves it one tick."""

    def __init__(self, axis: Axis) -> None:
        super().__init__()
        self._axis = axis
        self.set_zorder(axis.get_zorder())

    def draw(self, renderer: RendererBase) -> None:
        axis, tick = self._axis, self._axis.majorTicks[0]
        places, formatter = axis.get_majorticklocs(), axis.get_major_formatter()
        low, high = sorted(axis.get_view_interval())
        slack = (high - low) * 1e-10
        shown = [
            (place, text)
            for place, text in zip(places, formatter.format_ticks(list(places)), strict=True)
            if low - slack <= place <= high + slack
        ]
        if not shown:
            return
        along = 0 if axis is axis.axes.xaxis else 1
        largest = max(shown, key=lambda one: (len(one[1]), one[1].startswith("\N{MINUS SIGN}")))
        shown.remove(largest)
        for place, text in shown:
            tick.update_position(place)
            for label in (tick.label1, tick.label2):
                label.set_text(text)
                label.draw(renderer)
        for line in (tick.gridline, tick.tick1line, tick.tick2line):
            if line.get_visible():
                before: Any = line.get_data()
                across = np.append(before[1 - along], np.nan)  # NaN lifts the pen
                data = [np.repeat([p for p, _ in shown], len(across)), np.tile(across, len(shown))]
                line.set_data(*(data[::-1] if along else data))
                line.draw(renderer)
                line.set_data(*before)
        last = FixedFormatter([largest[1]])
        last.set_offset_string(formatter.get_offset())
        axis.set_major_locator(FixedLocator([largest[0]]))
        axis.set_major_formatter(last)
