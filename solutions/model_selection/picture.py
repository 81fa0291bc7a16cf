from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

CS, GAMMAS = np.array([0.01, 1, 100]), np.array([0.01, 0.1, 1, 10, 100])


def draw(figure: SubFigure, functions: Any) -> None:
    from sklearn.datasets import make_moons

    X, y = make_moons(100, noise=0.25, random_state=0)
    axes = figure.subplot_mosaic("abc;ddd;eee", height_ratios=[4, 4, 3])
    x1, x2 = np.meshgrid(np.linspace(-1.7, 2.7, 70), np.linspace(-1.5, 2, 60))
    for name, gamma in zip("abc", (0.01, 1.0, 100.0), strict=True):
        ax = axes[name]
        for label, marker in ((0, "s"), (1, "o")):
            ax.plot(*X[y == label].T, marker, markersize=2.5, zorder=3)
        ax.set(aspect="equal", title=f"γ = {gamma:g}", xticks=[], yticks=[])
        Z = np.column_stack([x1.ravel(), x2.ravel()])
        f = np.reshape(functions.scaled_svc_scores(X, y, Z, 1.0, gamma), x1.shape)
        ax.contourf(x1, x2, f > 0, levels=[0.5, 1.5], colors=["#fdebd9"])
        ax.contour(x1, x2, f, levels=[0], colors="k", linewidths=1)
    gammas = np.logspace(-2, 3, 11)
    table = np.asarray(functions.moons_table([("rbf", 1.0, g) for g in gammas.tolist()], 300, 0))
    axes["d"].semilogx(gammas, table[:, 0], ".--", color="k", label="train")
    axes["d"].semilogx(gammas, table[:, 1], ".-", color="C3", label="test")
    axes["d"].set(xlabel="γ", ylabel="score")
    axes["d"].legend(fontsize="small")
    grid = np.reshape(functions.cv_accuracy_grid(X, y, CS, GAMMAS, 3), (len(CS), len(GAMMAS)))
    ax = axes["e"]
    ax.imshow(grid, cmap="Blues", vmin=0.5, vmax=1.4, aspect="auto")
    for (row, column), value in np.ndenumerate(grid):
        ax.text(column, row, f"{value:.2f}", ha="center", va="center")
    ax.set_xticks(range(len(GAMMAS)), [f"γ = {gamma:g}" for gamma in GAMMAS])
    ax.set_yticks(range(len(CS)), [f"C = {C:g}" for C in CS])
