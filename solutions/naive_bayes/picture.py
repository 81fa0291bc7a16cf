from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

# A hundred examples in which features a and b are exactly independent within each class.
A = np.repeat([1.0, 0, 1, 0], [15, 35, 35, 15])
B = np.concatenate([np.arange(50) % 5 == 0, np.arange(50) % 5 > 0])
Y = np.repeat([0, 1], 50)
COPIES = range(1, 7)
QUERIES = np.array([[1.0, 0], [0, 1]])
LIKELIHOODS = np.array([[0.24, 0.14], [0.14, 0.24]])  # of each query, in each class


def draw(figure: SubFigure, functions: Any) -> None:
    """Entering feature a several times adds no information, yet reverses two true posteriors."""
    ax = figure.subplots()
    ax.set(xticks=COPIES, xticklabels=[f"{'a' * copies}b" for copies in COPIES])
    ax.set(xlim=(0.7, 6.3), ylim=(0, 1), ylabel=r"$P(y = 1 \mid x)$")
    for likelihoods, colour in zip(LIKELIHOODS, ("C0", "C1"), strict=True):
        true = np.ravel(functions.bayes_rule(np.full(2, 0.5), likelihoods))[1]
        ax.plot(COPIES, np.full(len(COPIES), true), ":", color=colour)
        ax.text(COPIES[-1], true + 0.01, "bayes_rule", color=colour, ha="right")
    posteriors = []
    for copies in COPIES:
        X = np.repeat(np.column_stack([A, B]), [copies, 1], axis=1)
        model = [np.array(part, dtype=float) for part in functions.fit_naive_bayes(X, Y, 0.0)]
        rows = np.repeat(QUERIES, [copies, 1], axis=1)
        found = functions.naive_bayes_posteriors(rows, model[0].ravel(), model[1])
        posteriors.append(np.reshape(found, (2, 2))[:, 1])
    for (a, b), curve, marker in zip(QUERIES, np.transpose(posteriors), "os", strict=True):
        ax.plot(COPIES, curve, marker=marker, label=f"a = {a:g}, b = {b:g}")
    ax.legend(loc="upper left")
