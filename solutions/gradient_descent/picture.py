from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

X = np.column_stack([np.ones(6), [-1.0, -0.5, 0, 0.5, 1, 2]])
Y = np.array([0.5, -1.0, 2.0, 1.0, 4.0, 4.0])
ORDERS = np.array([[3, 0, 5, 1, 4, 2], [1, 5, 2, 0, 3, 4], [4, 2, 0, 5, 3, 1], [2, 4, 3, 5, 1, 0]])
START, RATE = np.array([-2.0, 3.0]), 0.16


def draw(figure: SubFigure, functions: Any) -> None:
    ax = figure.subplots()
    grid = np.stack(np.meshgrid(np.linspace(-2.5, 3, 50), np.linspace(-1, 4, 50)), axis=-1)
    misfit = np.linalg.norm(grid @ X.T - Y, axis=-1)
    ax.contour(grid[..., 0], grid[..., 1], misfit, levels=12, colors="0.8", linewidths=0.8)
    # One mark an epoch, for each size of mini-batch.
    epochs = {
        "B = m": lambda theta, order: functions.batch_step(X, Y, theta, RATE),
        "B = 3": lambda theta, order: functions.minibatch_epoch(X, Y, theta, RATE, order, 3),
        "B = 1": lambda theta, order: functions.stochastic_epoch(X, Y, theta, RATE, order),
    }
    for (label, epoch), marker in zip(epochs.items(), "os^", strict=True):
        path = [START]
        for order in ORDERS:
            path.append(np.ravel(epoch(path[-1].copy(), order)).astype(float))
        ax.plot(*np.transpose(path), marker=marker, markersize=4, label=label)
    end = np.ravel(functions.batch_descent(X, Y, START.copy(), RATE, 50))
    ax.plot(*end, "k*", markersize=11, label=r"$\theta^{(50)}$")
    ax.set(aspect="equal", xlabel=r"$\theta_0$", ylabel=r"$\theta_1$")
    ax.legend(loc="lower left")
