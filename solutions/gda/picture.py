from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

Y = np.repeat([0, 1], [40, 20])
NOISE = np.random.default_rng(3).normal(size=(len(Y), 2))
X = NOISE @ np.array([[1.1, 0.6], [0, 0.6]]) + np.array([[3.0, 4.5], [5.5, 3.5]])[Y]
COLOURS = ("C0", "C3")


def draw(figure: SubFigure, functions: Any) -> None:
    """The two fitted clouds at one and two standard deviations, the boundary and the posterior."""
    ax = figure.subplots()
    for label, (colour, marker) in enumerate(zip(COLOURS, "so", strict=True)):
        ax.plot(*X[label == Y].T, marker, markersize=3.5, color=colour, label=f"y = {label}")
    ax.set(aspect="equal", xlim=(-1, 9), ylim=(0, 8), xlabel="$x_1$", ylabel="$x_2$")
    phi = float(np.ravel(functions.class_prior(Y))[0])
    ax.legend(loc="upper left", title=f"φ = {phi:.2f}")
    means = np.array(functions.class_means(X, Y), dtype=float).reshape(2, 2)
    ax.plot(*means.T, "k+", markersize=13, zorder=4)
    covariance = np.array(functions.shared_covariance(X, Y), dtype=float).reshape(2, 2)
    x1, x2 = np.meshgrid(np.linspace(-1, 9, 50), np.linspace(0, 8, 40))
    grid = np.column_stack([x1.ravel(), x2.ravel()])
    for mean, colour in zip(means, COLOURS, strict=True):
        squares = np.sum((grid - mean) @ np.linalg.pinv(covariance) * (grid - mean), axis=1)
        ax.contour(x1, x2, squares.reshape(x1.shape), [1, 4], colors=colour, linewidths=1)
    theta = np.ravel(functions.gda_boundary(phi, means, covariance))
    ax.contour(x1, x2, (theta[0] + grid @ theta[1:]).reshape(x1.shape), [0], colors="k")
    posterior = np.reshape(functions.gda_posterior(grid, phi, means, covariance), x1.shape)
    ax.contourf(x1, x2, posterior, np.linspace(-0.05, 1.05, 12), cmap="coolwarm", alpha=0.25)
