from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1])


def draw(figure: SubFigure, functions: Any) -> None:
    axes = figure.subplot_mosaic("aa;bc")
    scale = float(np.ravel(functions.gamma_scale(POINTS))[0])
    line = np.linspace(-3, 3, 61).reshape(-1, 1)
    for gamma, style in ((0.1, ":"), (scale, "-"), (4.0, "--")):
        values = functions.rbf_kernel(line, np.zeros((1, 1)), gamma)
        axes["a"].plot(line, np.ravel(values), style, label=f"γ = {gamma:.3g}")
    axes["a"].set(xlabel="$x - z$", ylabel="$K(x, z)$")
    axes["a"].legend(loc="upper right", fontsize="small")

    # Each point pulls its surroundings towards its own label, as far as the kernel reaches.
    x1, x2 = np.meshgrid(np.linspace(0, 5, 36), np.linspace(0, 5, 36))
    grid = np.column_stack([x1.ravel(), x2.ravel()])
    for ax, gamma in ((axes["b"], scale), (axes["c"], 4.0)):
        pull = np.asarray(functions.rbf_kernel(grid, POINTS, gamma)) @ LABELS
        ax.contourf(x1, x2, pull.reshape(x1.shape), levels=14, cmap="RdBu", alpha=0.8)
        ax.plot(*POINTS[:3].T, "ks", *POINTS[3:].T, "ko", markersize=4, markerfacecolor="white")
        ax.set(aspect="equal", xticks=[], yticks=[], xlabel=f"γ = {gamma:.3g}")
