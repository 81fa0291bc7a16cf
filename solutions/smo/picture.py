from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

# Points in the plane, as complex numbers.
MOON = np.exp(1j * np.linspace(0, np.pi, 10))
POINTS = np.append(MOON, 1 + 0.5j - MOON) + 0.15 * np.exp(1j * np.arange(20) ** 2)
LABELS = np.repeat([-1.0, 1], 10)
C = 3.0


def similarity(places: np.ndarray) -> np.ndarray:
    return np.exp(-(np.abs(np.subtract.outer(places, POINTS)) ** 2))


def draw(figure: SubFigure, functions: Any) -> None:
    ax, below = figure.subplots(2, 1, height_ratios=[5, 2])
    x1, x2, K = POINTS.real, POINTS.imag, similarity(POINTS)
    ax.scatter(x1[:10], x2[:10], marker="s", label="y = −1", zorder=3)
    ax.scatter(x1[10:], x2[10:], marker="o", label="y = +1", zorder=3)
    ax.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$", xlim=(-1.6, 2.9), ylim=(-1.1, 1.6))
    below.set(xlabel="pair_update", ylabel="P − D", yscale="log")
    history = [np.zeros(20)]
    for step in range(380):
        i, j = step % 20, (step + 1 + 7 * (step // 20) % 19) % 20
        history.append(np.ravel(functions.pair_update(K, LABELS, history[-1], i, j, C)))
    kept = history[-1] > 0.01
    ax.scatter(x1[kept], x2[kept], s=160, facecolors="none", edgecolors="C3", label="α > 0")
    ax.legend(loc="upper right", fontsize="small", markerscale=0.7)
    gaps = []
    for alpha in history[::20]:
        b = np.ravel(functions.best_intercept(K, LABELS, alpha))[0]
        gaps.append(np.ravel(functions.duality_gap(K, LABELS, alpha, b, C))[0])
    below.plot(range(0, len(history), 20), gaps, ".-", color="C3")
    alpha, b = functions.fit_smo(K, LABELS, C, 0.01)
    u, v = np.meshgrid(np.linspace(-1.6, 2.9, 60), np.linspace(-1.1, 1.6, 40))
    f = similarity(u + 1j * v) @ (LABELS * np.ravel(alpha)) + np.ravel(b)[0]
    ax.contourf(u, v, f, levels=[-1, 1], colors=["#e8eef7"], zorder=0)
    ax.contour(u, v, f, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
