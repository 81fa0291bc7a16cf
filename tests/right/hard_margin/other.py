"""No scikit-learn: the dual problem handed to scipy, and support vectors read from scores."""

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist


def solve(K, y, C):
    Q = K * np.outer(y, y)
    alpha = minimize(
        lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1),
        np.zeros(len(y)),
        jac=True,
        method="SLSQP",
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda a: a @ y, "jac": lambda a: y},
        options={"ftol": 1e-11, "maxiter": 500},
    ).x
    scores = K @ (alpha * y)
    b = min(y - scores, key=lambda b: np.maximum(0, 1 - y * (scores + b)).sum())
    return alpha * y, b


def fit_hard_margin(X, y):
    signed, b = solve(X @ X.T, y, 100)
    return (signed @ X).astype(np.float32).reshape(-1, 1), b


def support_vector_rows(X, y, C):
    signed, _b = solve(X @ X.T, y, C)
    return set(np.flatnonzero(np.abs(signed) > 1e-4))


def margin_widths_by_c(X, y, Cs):
    return [2 / np.linalg.norm(solve(X @ X.T, y, C)[0] @ X) for C in Cs]


def refit_on_support(X, y, Z, C, gamma):
    def fit(X, y):
        g = 1 / (X.shape[1] * X.var()) if gamma == "scale" else gamma
        signed, b = solve(np.exp(-g * cdist(X, X) ** 2), y, C)
        return np.exp(-g * cdist(Z, X) ** 2) @ signed + b, np.abs(signed) > 1e-4

    before, kept = fit(X, y)
    return np.array([before, fit(X[kept], y[kept])[0]])
