from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
W, B = np.array([2 / 3, 2 / 3]), -3.0


def draw(figure: SubFigure, functions: Any) -> None:
    ax = figure.subplots()
    x1, x2 = np.meshgrid(np.linspace(0, 5, 30), np.linspace(0, 5, 30))
    scores = functions.decision_values(np.column_stack([x1.ravel(), x2.ravel()]), W, B)
    grid = np.reshape(scores, x1.shape)
    ax.contourf(x1, x2, grid, levels=[-1, 1], colors=["#e8eef7"])
    lines = ax.contour(x1, x2, grid, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    ax.clabel(lines, fmt="f = %g")
    ax.scatter(*POINTS[:3].T, marker="s", label="y = −1")
    ax.scatter(*POINTS[3:].T, marker="o", label="y = +1")
    on_edge = np.isclose(np.abs(np.ravel(functions.decision_values(POINTS, W, B))), 1, atol=1e-4)
    ax.plot(*POINTS[on_edge].T, "ko", markersize=15, fillstyle="none", label="|f| = 1")
    ax.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    ax.legend(loc="upper right")
    distances = np.ravel(functions.distance_to_boundary(POINTS, W, B))
    # Each label leans away from the margin, so that no edge runs through it.
    for point, distance, side in zip(POINTS, distances, [-1, -1, -1, 1, 1, 1], strict=True):
        shift = (26 * side, 15 * side - 4)
        ax.annotate(f"d = {distance:.2f}", point, shift, textcoords="offset points", ha="center")
    width = np.ravel(functions.margin_width(W))[0]
    start = np.array([2.75, 0.25])
    end = start + width * W / np.linalg.norm(W)
    ax.annotate("", tuple(end), tuple(start), arrowprops={"arrowstyle": "<->", "color": "C3"})
    ax.text(3.75, 0.85, f"{width:.2f}", color="C3")
