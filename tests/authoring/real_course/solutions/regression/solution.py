r"""Ridge regression.

Minimise $\lVert X\theta - y \rVert^2 + \lambda \lVert \theta \rVert^2$.
"""

import numpy as np
from linear_base import LinearModel

PENALTY = 0.5


class Ridge(LinearModel):
    r"""Keeps $\theta$ in `self.theta`."""

    def fit(self, X, y, penalty=PENALTY):
        """Solve the normal equation, without inverting a matrix."""
        self.theta = np.linalg.solve(X.T @ X + penalty * np.eye(X.shape[1]), X.T @ y)

    def predict(self, X):
        """One prediction a row."""
        return X @ self.theta


def house_model(path):
    """A fitted scikit-learn estimator of the last column of a file such as houses.csv."""
    from sklearn.linear_model import LinearRegression

    rows = np.loadtxt(path, delimiter=",")
    return LinearRegression().fit(rows[:, :-1], rows[:, -1])
