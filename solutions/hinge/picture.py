from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1])


def draw(figure: SubFigure, functions: Any) -> None:
    top, bottom = figure.subplots(2, 1)
    scores = np.linspace(-3, 3, 25)
    for label, name, style in ((1.0, "y = +1", "-"), (-1.0, "y = −1", "--")):
        losses = functions.hinge_loss(np.full(len(scores), label), scores)
        top.plot(scores, np.ravel(losses), style, label=name)
    top.axvspan(-1, 1, color="#e8eef7")
    top.set(xlabel="$f(x)$", ylabel=r"$\zeta$")
    top.legend(loc="upper center")

    # One boundary between the six points, with a margin that narrows as w grows.
    sizes = np.linspace(0, 1, 16)
    for C, style in ((0.05, ":"), (0.2, "--"), (1.0, "-")):
        values = [
            np.ravel(functions.soft_margin_objective(POINTS, LABELS, np.full(2, s), -4.5 * s, C))[0]
            for s in sizes
        ]
        (line,) = bottom.plot(np.sqrt(2) * sizes, values, style, label=f"C = {C:g}")
        best = np.argmin(values)
        bottom.plot(np.sqrt(2) * sizes[best], values[best], "o", color=line.get_color())
    bottom.set(xlabel=r"$\Vert w \Vert$", ylabel=r"$\frac{1}{2} \Vert w \Vert^2 + C\,\Sigma\zeta$")
    bottom.set_ylim(0, 2)
    bottom.legend(loc="upper right", ncols=3, fontsize="small")
