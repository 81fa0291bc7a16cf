from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

ANGLES = 0.15 + np.arange(9) * 2 * np.pi / 9
RING = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
POINTS = np.vstack([RING, 2 * RING])
LABELS = np.repeat([-1.0, 1], 9)
# The hard-margin solution for the kernel (x·z)².
ALPHA, B = np.full(18, 4 / 81), -5 / 3


def scatter(ax: Axes, points: np.ndarray) -> None:
    ax.scatter(*points[LABELS < 0].T, marker="s", label="y = −1", zorder=3)
    ax.scatter(*points[LABELS > 0].T, marker="o", label="y = +1", zorder=3)


def draw(figure: SubFigure, functions: Any) -> None:
    flat, lifted = figure.subplots(1, 2)
    flat.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$", title="x")
    lifted.set(aspect="equal", xlabel="φ(x)·φ(1, 0)", ylabel="φ(x)·φ(0, 1)", title="φ(x)")
    scatter(flat, POINTS)
    # Seen along φ of the two axes, every right feature map gives the same picture.
    phi = np.asarray(functions.quadratic_features(np.vstack([np.eye(2), POINTS])))
    scatter(lifted, phi[2:] @ phi[:2].T)
    for level, style in ((1, "--"), (2.5, "-"), (4, "--")):
        lifted.plot([0, level], [level, 0], style, color="k")
    lifted.legend(loc="upper right", fontsize="small")
    A, v, c = functions.score_as_quadratic(POINTS, LABELS, ALPHA, B, 0.0)
    x1, x2 = np.meshgrid(np.linspace(-2.5, 2.5, 40), np.linspace(-2.5, 2.5, 40))
    Z = np.column_stack([x1.ravel(), x2.ravel()])
    f = np.reshape((Z @ np.asarray(A) * Z).sum(axis=1) + Z @ np.ravel(v) + np.ravel(c), x1.shape)
    flat.contourf(x1, x2, f, levels=[-1, 1], colors=["#e8eef7"])
    flat.contour(x1, x2, f, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
