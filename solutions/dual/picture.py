from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1])
# The solutions of the dual for C = 1, with the linear kernel and with RBF at gamma = 9/22.
LINEAR = np.array([0, 2, 2, 4, 0, 0]) / 9
RBF, RBF_B = np.array([0.0242, 0.744, 0.744, 0.6065, 0.4529, 0.4529]), -0.0148


def draw(figure: SubFigure, functions: Any) -> None:
    axes = figure.subplot_mosaic("ab;cc", height_ratios=[2, 1])
    for name, alpha, title in (("a", LINEAR, "K = x·z"), ("b", RBF, "K = RBF")):
        for label, marker in ((-1, "s"), (1, "o")):
            rows = label == LABELS
            sizes = 10 + 150 * alpha[rows]
            axes[name].scatter(POINTS[rows, 0], POINTS[rows, 1], sizes, marker=marker, zorder=3)
        axes[name].set(aspect="equal", title=title, xlim=(0, 5), ylim=(0, 5))
    axes["c"].set(xlabel="α / α*", ylabel="½αᵀQα − Σα")
    scales, K = np.linspace(0, 2, 11), POINTS @ POINTS.T
    values = [np.ravel(functions.dual_objective(K, LABELS, t * LINEAR))[0] for t in scales]
    axes["c"].plot(scales, values, ".-", color="C3")
    x1, x2 = np.meshgrid(np.linspace(0, 5, 25), np.linspace(0, 5, 25))
    grid = np.column_stack([x1.ravel(), x2.ravel()])

    def margin(name: str, scores: Any) -> None:
        ax, f = axes[name], np.reshape(scores, x1.shape)
        ax.contourf(x1, x2, f, levels=[-1, 1], colors=["#e8eef7"])
        ax.contour(x1, x2, f, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])

    w, b = functions.weights_from_dual(POINTS, LABELS, LINEAR, 1.0)
    margin("a", grid @ np.ravel(w) + np.ravel(b)[0])
    margin("b", functions.kernel_decision_values(POINTS, LABELS, RBF, RBF_B, grid, 9 / 22))
