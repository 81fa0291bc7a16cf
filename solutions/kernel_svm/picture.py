from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

# Points in the plane, as complex numbers.
MOON = np.exp(1j * np.linspace(0, np.pi, 20))
POINTS = np.append(MOON, 1 + 0.5j - MOON) + 0.25 * np.exp(1j * np.arange(40) ** 2)
X, Y = np.column_stack([POINTS.real, POINTS.imag]), np.repeat([0, 1], 20)


def draw(figure: SubFigure, functions: Any) -> None:
    u, v = np.meshgrid(np.linspace(-1.6, 2.6, 60), np.linspace(-1.1, 1.6, 40))
    for ax, gamma in zip(figure.subplots(2, 2).flat, (0.03, 0.3, 3, 30), strict=True):
        ax.scatter(*X[:20].T, s=12, marker="s", zorder=3)
        ax.scatter(*X[20:].T, s=12, marker="o", zorder=3)
        ax.set(aspect="equal", title=f"γ = {gamma}", xticks=[], yticks=[])
        model = functions.KernelSVM(functions.make_rbf(gamma), C=10)
        model.fit(X, Y)
        f = model.decision_function(np.column_stack([u.ravel(), v.ravel()]))
        ax.contour(u, v, np.reshape(f, u.shape), levels=[0], colors="k")
        ax.scatter(*np.transpose(model.support_vectors_), s=60, facecolors="none", edgecolors="C3")
