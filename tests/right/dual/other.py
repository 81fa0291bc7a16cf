"""Finite differences, diagonal matrices, float32, b by least hinge loss, and changes in place."""

import numpy as np


def primal_gradient(X, y, w, b, C):
    def cost(v):
        return v[:-1] @ v[:-1] / 2 + C * np.maximum(0, 1 - y * (X @ v[:-1] + v[-1])).sum()

    v = np.append(w, b)
    slopes = [(cost(v + h) - cost(v - h)) / 2e-6 for h in 1e-6 * np.eye(len(v))]
    return slopes[:-1], slopes[-1]


def dual_matrix(K, y):
    return (np.diag(y) @ K @ np.diag(y)).astype(np.float32)


def dual_objective(K, y, alpha):
    total = alpha.sum()
    alpha *= y
    column = alpha.astype(np.float32).reshape(-1, 1)
    return column.T @ K.astype(np.float32) @ column / 2 - total


def is_dual_feasible(y, alpha, C):
    balanced = np.isclose(alpha[y > 0].sum(), alpha[y < 0].sum(), rtol=0, atol=1e-6)
    return balanced & np.allclose(alpha, np.clip(alpha, 0, C), rtol=0, atol=1e-6)


def weights_from_dual(X, y, alpha, C):
    w = X[y > 0].T @ alpha[y > 0] - X[y < 0].T @ alpha[y < 0]
    b = min(y - X @ w, key=lambda b: np.maximum(0, 1 - y * (X @ w + b)).sum())
    return w.astype(np.float32).reshape(-1, 1), np.array([b])


def kernel_decision_values(X, y, alpha, b, Z, gamma):
    X, Z = X.astype(np.float32), Z.astype(np.float32)
    squares = (X * X).sum(axis=1)[:, None] - 2 * X @ Z.T + (Z * Z).sum(axis=1)
    return np.einsum("i,i,ik->k", y, alpha, np.exp(-gamma * squares))[:, None] + b
