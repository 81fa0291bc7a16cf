from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

X = np.array([[0.5], [1], [2], [2.5], [3.5], [4], [5], [5.5]])
Y = np.array([2.9, 1.8, 3.9, 3.0, 5.4, 4.1, 6.6, 5.5])


def draw(figure: SubFigure, functions: Any) -> None:
    ax = figure.subplots()
    ax.scatter(X, Y, zorder=3)
    ax.set(xlabel="$x$", ylabel="$y$")
    theta = np.ravel(functions.fit_normal_equation(X, Y)).astype(float)
    name = "θ = (" + ", ".join(f"{entry:.2f}" for entry in theta) + ")"
    ax.axline((0, theta[0]), slope=theta[-1], color="k", label=name)
    ax.legend(loc="upper left")
    fitted = np.ravel(functions.predict_linear(X, theta))
    squares = np.sum((Y - fitted) ** 2)
    ax.vlines(X.ravel(), fitted, Y, color="C3", label=rf"$\Sigma\,(y - h)^2$ = {squares:.2f}")
    ax.legend(loc="upper left")
