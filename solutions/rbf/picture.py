from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1])


def draw(figure: SubFigure, functions: Any) -> None:
    axes = figure.subplot_mosaic("aa;bc")
    axes["a"].set(xlabel="$x - z$", ylabel="$K(x, z)$")
    bell(axes["a"], functions, 0.1, ":")
    bell(axes["a"], functions, 4.0, "--")
    pull(axes["c"], functions, 4.0)
    scale = float(np.ravel(functions.gamma_scale(POINTS))[0])
    bell(axes["a"], functions, scale, "-")
    pull(axes["b"], functions, scale)


def bell(ax: Axes, functions: Any, gamma: float, style: str) -> None:
    line = np.linspace(-3, 3, 61).reshape(-1, 1)
    values = functions.rbf_kernel(line, np.zeros((1, 1)), gamma)
    ax.plot(line, np.ravel(values), style, label=f"γ = {gamma:.3g}")
    ax.legend(loc="upper right", fontsize="small")


def pull(ax: Axes, functions: Any, gamma: float) -> None:
    """Each point pulls its surroundings towards its own label, as far as the kernel reaches."""
    x1, x2 = np.meshgrid(np.linspace(0, 5, 36), np.linspace(0, 5, 36))
    grid = np.column_stack([x1.ravel(), x2.ravel()])
    total = np.asarray(functions.rbf_kernel(grid, POINTS, gamma)) @ LABELS
    ax.contourf(x1, x2, total.reshape(x1.shape), levels=14, cmap="RdBu", alpha=0.8)
    ax.plot(*POINTS[:3].T, "ks", *POINTS[3:].T, "ko", markersize=4, markerfacecolor="white")
    ax.set(aspect="equal", xticks=[], yticks=[], xlabel=f"γ = {gamma:.3g}")
