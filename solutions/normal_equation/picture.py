from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

X = np.array([[0.5], [1], [2], [2.5], [3.5], [4], [5], [5.5]])
Y = np.array([2.9, 1.8, 3.9, 3.0, 5.4, 4.1, 6.6, 5.5])


def draw(figure: SubFigure, functions: Any) -> None:
    ax = figure.subplots()
    theta = np.ravel(functions.fit_normal_equation(X, Y)).astype(float)
    ends = np.array([[0.0], [6]])
    fitted = np.ravel(functions.predict_linear(X, theta))
    line = np.ravel(functions.predict_linear(ends, theta))
    ax.plot(ends, line, color="k", label="θ = (" + ", ".join(f"{t:.2f}" for t in theta) + ")")
    squares = np.sum((Y - fitted) ** 2)
    ax.vlines(X.ravel(), fitted, Y, color="C3", label=rf"$\Sigma\,(y - h)^2$ = {squares:.2f}")
    ax.scatter(X, Y, zorder=3)
    ax.set(xlabel="$x$", ylabel="$y$")
    ax.legend(loc="upper left")
