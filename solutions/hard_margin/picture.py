from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

POINTS = np.array(
    [[0.5, 0.5], [2, 0.5], [3.5, 1], [0.5, 2.5], [1.5, 1.5], [3, 2.5], [5, 2.5], [2.5, 4], [4.5, 4]]
)
LABELS = np.array([-1.0, -1, -1, -1, -1, 1, 1, 1, 1])
CS = np.logspace(-1.5, 1.5, 13)


def draw(figure: SubFigure, functions: Any) -> None:
    ax, below = figure.subplots(2, 1, height_ratios=[3, 1])
    w, b = functions.fit_hard_margin(POINTS, LABELS)
    w, b = np.ravel(w), np.ravel(b)[0]
    x1, x2 = np.meshgrid(np.linspace(-1, 7, 30), np.linspace(0, 4.5, 30))
    grid = w[0] * x1 + w[1] * x2 + b
    ax.contourf(x1, x2, grid, levels=[-1, 1], colors=["#e8eef7"])
    lines = ax.contour(x1, x2, grid, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    ax.clabel(lines, fmt="f = %g")
    ax.scatter(*POINTS[LABELS < 0].T, marker="s", label="y = −1", zorder=3)
    ax.scatter(*POINTS[LABELS > 0].T, marker="o", label="y = +1", zorder=3)
    rows = np.ravel(functions.support_vector_rows(POINTS, LABELS, 1000.0)).astype(int)
    ax.scatter(*POINTS[rows].T, s=200, facecolors="none", edgecolors="C3", label="α > 0")
    ax.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    ax.legend(loc="upper right", fontsize="small", markerscale=0.7)
    below.semilogx(CS, np.ravel(functions.margin_widths_by_c(POINTS, LABELS, CS)), ".-", color="C3")
    below.set(xlabel="C", ylabel="2/‖w‖", ylim=(0, None))
