from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

X = np.column_stack([np.ones(6), [-1.0, -0.5, 0, 0.5, 1, 2]])
Y = np.array([0.5, -1.0, 2.0, 1.0, 4.0, 4.0])
ORDERS = np.array([[3, 0, 5, 1, 4, 2], [1, 5, 2, 0, 3, 4], [4, 2, 0, 5, 3, 1], [2, 4, 3, 5, 1, 0]])
START, RATE = np.array([-2.0, 3.0]), 0.16


def draw(figure: SubFigure, functions: Any) -> None:
    ax = figure.subplots()
    ax.set(aspect="equal", xlabel=r"$\theta_0$", ylabel=r"$\theta_1$")
    grid = np.stack(np.meshgrid(np.linspace(-2.5, 3, 50), np.linspace(-1, 4, 50)), axis=-1)
    misfit = np.linalg.norm(grid @ X.T - Y, axis=-1)
    ax.contour(grid[..., 0], grid[..., 1], misfit, levels=12, colors="0.8", linewidths=0.8)
    spots = grid[5::10, 5::10].reshape(-1, 2)
    slopes = np.array([np.ravel(functions.least_squares_gradient(X, Y, spot)) for spot in spots])
    ax.quiver(*spots.T, *-slopes.T, color="0.65", width=0.004, angles="xy")

    def trace(epoch: Callable[[np.ndarray, np.ndarray], Any], style: str, label: str) -> None:
        """One mark an epoch."""
        path = [START]
        for order in ORDERS:
            path.append(np.ravel(epoch(path[-1].copy(), order)).astype(float))
        ax.plot(*np.transpose(path), style, markersize=4, label=label)
        ax.legend(loc="lower left")

    trace(lambda theta, order: functions.batch_step(X, Y, theta, RATE), "o-", "size = m")
    end = np.ravel(functions.batch_descent(X, Y, START.copy(), RATE, 50))
    ax.plot(*end, "k*", markersize=11, label="steps = 50")
    trace(
        lambda theta, order: functions.stochastic_epoch(X, Y, theta, RATE, order), "^-", "size = 1"
    )
    trace(
        lambda theta, order: functions.minibatch_epoch(X, Y, theta, RATE, order, 3),
        "s-",
        "size = 3",
    )
