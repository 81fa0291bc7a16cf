from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

X = np.column_stack([np.ones(6), np.arange(6.0)])
Y = np.array([0.0, 0, 1, 0, 1, 1])
RATE = 0.1


def draw(figure: SubFigure, functions: Any) -> None:
    top, bottom = figure.subplots(2, height_ratios=[3, 2])
    grid = np.stack(np.meshgrid(np.linspace(-4.5, 0.5, 60), np.linspace(-0.3, 1.9, 60)), axis=-1)
    scores = grid @ X.T
    cost = (np.log(1 + np.exp(scores)) - Y * scores).sum(axis=-1)
    levels = cost.min() + np.geomspace(0.02, 8, 9)
    top.contour(grid[..., 0], grid[..., 1], cost, levels=levels, colors="0.8", linewidths=0.8)
    descent, newton = [np.zeros(2)], [np.zeros(2)]
    for _ in range(30):
        gradient = functions.logistic_gradient(X, Y, descent[-1].copy())
        descent.append(descent[-1] - RATE * np.ravel(gradient))
    top.plot(*np.transpose(descent), ".-", color="C1", label=f"θ − {RATE}∇J  (×30)")
    for _ in range(4):
        newton.append(np.ravel(functions.logistic_newton_step(X, Y, newton[-1].copy())))
    top.plot(*np.transpose(newton), "o-", color="C0", label="θ − H⁻¹∇J  (×4)")
    top.set(xlabel=r"$\theta_0$", ylabel=r"$\theta_1$")
    top.legend(loc="upper right")

    theta = np.ravel(functions.fit_logistic(X, Y, 20, 1e-4)[0])
    x = np.linspace(-1, 6, 71)
    bottom.plot(x, 1 / (1 + np.exp(-theta[0] - theta[1] * x)))
    bottom.plot(X[:, 1], Y, "ko")
    bottom.set(xlabel="x", ylabel="P(y = 1)")
