from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

THETA = np.array([[0.0, -1.5, -0.8], [0.0, 1.5, -0.8], [0.0, 0.0, 1.6]])
COLOURS = np.array([[0.55, 0.72, 0.95], [0.99, 0.75, 0.45], [0.6, 0.85, 0.62]])


def draw(figure: SubFigure, functions: Any) -> None:
    top, bottom = figure.subplots(2, height_ratios=[2, 3])
    z = np.linspace(-6, 6, 61)
    top.plot(z, np.ravel(functions.sigmoid(z)), label="g(z)")
    # The dots land on the sigmoid: it is the softmax of two classes.
    pairs = np.column_stack([0 * z, z])[::5]
    dots = np.reshape(functions.softmax(pairs), pairs.shape)[:, 1]
    top.plot(z[::5], dots, "o", color="C3", markersize=4, label="softmax(0, z)")
    top.set(xlabel="z", ylabel="P(y = 1)")
    top.legend(loc="upper left")

    x1, x2 = np.meshgrid(np.linspace(-4, 4, 48), np.linspace(-2, 2, 24))
    X = np.column_stack([np.ones(x1.size), x1.ravel(), x2.ravel()])
    p = np.reshape(functions.softmax_probabilities(X, THETA), (*x1.shape, 3))
    bottom.imshow(np.clip(p @ COLOURS, 0, 1), extent=(-4, 4, -2, 2), origin="lower")
    for k in range(3):
        lines = bottom.contour(x1, x2, p[..., k], levels=[0.8], colors="k", linewidths=0.7)
        bottom.clabel(lines, fmt=f"P({k}) = %g", fontsize="small")
    bottom.set(xlabel="$x_1$", ylabel="$x_2$")
