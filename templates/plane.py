"""Points and lines in the plane, drawn so that they also read in black and white."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    import matplotlib.axes

# Grading loads every problem and draws no figure, so matplotlib is imported only to draw.
Axes: TypeAlias = "matplotlib.axes.Axes"

INK = "#1f2937"
BLUE = "#2563eb"


def frame(ax: Axes, points: np.ndarray, pad: float = 1) -> None:
    """Square, equally scaled axes around the points. Call it before drawing lines."""
    from matplotlib.ticker import MaxNLocator

    low, high = points.min(axis=0), points.max(axis=0)
    middle, half = (low + high) / 2, (high - low).max() / 2 + pad
    ax.set_xlim(middle[0] - half, middle[0] + half)
    ax.set_ylim(middle[1] - half, middle[1] + half)
    # Plain text: parsing maths would double the time that a figure takes.
    ax.set(aspect="equal", xlabel="x₁", ylabel="x₂", axisbelow=True)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(8, integer=True))
    ax.grid(color="#e5e7eb", linewidth=0.6)


def ticks(ax: Axes, x: Sequence[float], y: Sequence[float] | None = None) -> None:
    """Put the ticks at these places. `set_xticks` would double the time that a figure takes."""
    from matplotlib.ticker import FixedLocator

    ax.xaxis.set_major_locator(FixedLocator(x))
    if y is not None:
        ax.yaxis.set_major_locator(FixedLocator(y))


def dots(
    ax: Axes, points: np.ndarray, labels: np.ndarray | None = None, names: Sequence[str] = ()
) -> None:
    """Class +1 as filled discs and the other as hollow squares; without labels, plain dots."""
    if labels is None:
        ax.plot(*points.T, "o", markersize=5, color=INK, zorder=3)
    else:
        ax.plot(*points[labels > 0].T, "o", color=BLUE, zorder=3)
        ax.plot(*points[labels <= 0].T, "s", color=INK, markerfacecolor="white", zorder=3)
    for name, point in zip(names, points, strict=False):
        ax.annotate(name, point, xytext=(5, 5), textcoords="offset points")


def line(ax: Axes, w: np.ndarray, b: float, *, dashed: bool = False) -> None:
    """The line w·x + b = 0."""
    limits = {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}
    foot = -b * w / (w @ w)
    other = foot + np.array([-w[1], w[0]])
    ax.axline(tuple(foot), tuple(other), color=INK, linewidth=1, linestyle="--" if dashed else "-")
    ax.set(**limits)


def margin(ax: Axes, w: np.ndarray, b: float) -> None:
    """The boundary and its two edges."""
    line(ax, w, b)
    line(ax, w, b - 1, dashed=True)
    line(ax, w, b + 1, dashed=True)
