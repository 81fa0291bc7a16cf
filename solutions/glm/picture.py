from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

X = np.column_stack([np.ones(12), np.linspace(0, 5.5, 12)])
MEANS = {
    "gaussian": np.linspace(-2, 2, 5),
    "bernoulli": np.linspace(0.1, 0.9, 5),
    "poisson": np.array([0.2, 1, 3, 6, 10]),
}
OUTCOMES = {
    "gaussian": [-0.6, 0.9, 0.4, 1.9, 1.2, 2.8, 2.1, 3.6, 3.1, 4.7, 4.0, 5.4],
    "bernoulli": [0.0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1],
    "poisson": [0.0, 1, 0, 2, 1, 1, 3, 2, 5, 4, 8, 9],
}


def draw(figure: SubFigure, functions: Any) -> None:
    links, fits = figure.subplots(3, 2, sharex="col", width_ratios=[2, 3]).T
    links[-1].set(xlabel="η")
    fits[-1].set(xlabel="x")
    for link, fit, (family, means), symbol in zip(links, fits, MEANS.items(), "μφλ", strict=True):
        link.set(ylabel=symbol, title=f'"{family}"')
        link.plot(np.ravel(functions.natural_parameter(means, family)), means, "o", color="C3")
        fit.plot(X[:, 1], OUTCOMES[family], "ko", markersize=4)
        fit.set(ylabel="y")
    # Each curve passes through its dots: the two functions undo each other.
    eta = np.linspace(-2.5, 2.5, 51)
    for link, family in zip(links, MEANS, strict=True):
        link.plot(eta, np.ravel(functions.mean_from_natural(eta, family)))
    x = np.linspace(-0.25, 5.75, 60)
    for fit, (family, y) in zip(fits, OUTCOMES.items(), strict=True):
        theta = np.ravel(functions.fit_glm(X, np.array(y), family))
        fit.plot(x, np.ravel(functions.mean_from_natural(theta[0] + theta[1] * x, family)))
