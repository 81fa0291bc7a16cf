from typing import Any

import numpy as np
from matplotlib.figure import SubFigure


def draw(figure: SubFigure, functions: Any) -> None:
    top, bottom = figure.subplots(2, height_ratios=[2, 1])
    top.set(xlabel="z  (y = 1)", ylabel="L", ylim=(-0.2, 4.2))
    bottom.set(xlabel="p", ylabel="L")
    z, ones = np.linspace(-3, 3, 61), np.ones(61)
    top.plot([-3, 1, 3], [4, 0, 0], "--", color="0.5", label="max(0, 1 − yz)")
    top.plot(z, np.ravel(functions.squared_loss(ones, z)), label="½(y − z)²")
    top.plot(z, np.ravel(functions.logistic_loss(ones, z)), label=r"$\ln(1 + e^{-yz})$")

    p = np.linspace(0.02, 0.98, 61)
    bottom.plot(p, np.ravel(functions.cross_entropy(ones, p)), color="C3", label="y = 1")
    bottom.plot(p, np.ravel(functions.cross_entropy(0 * ones, p)), "--", color="C4", label="y = 0")
    bottom.legend(loc="upper center", ncols=2, fontsize="small")

    # The dots land on the logistic curve: the two are one loss.
    dots = np.ravel(functions.cross_entropy_from_scores(ones[::5], z[::5]))
    top.plot(z[::5], dots, "o", color="C3", markersize=4, label="−ln p")
    top.legend(loc="upper right", fontsize="small")
