"""float32, rotated and redundant features, and the terms read off from the score's values."""

import numpy as np


def poly_kernel(X, Z, degree, coef0):
    inner = np.einsum("in,kn->ik", X.astype(np.float32), Z.astype(np.float32))
    return np.power(inner + np.float32(coef0), degree)


def quadratic_features(X):
    square = (X[:, 0] + 1j * X[:, 1]) ** 2
    return np.column_stack([-abs(square), square.imag, square.real]) / 2**0.5


def quadratic_features_with_constant(X, coef0):
    padded = np.insert(X, 0, coef0**0.5, axis=1).astype(np.float32)
    return np.array([np.kron(row, row) for row in padded])


def score_as_quadratic(X, y, alpha, b, coef0):
    def f(z):
        return (X @ z + coef0) ** 2 @ (y * alpha) + b

    axes, c = np.eye(X.shape[1]), f(np.zeros(X.shape[1]))
    A = [[(f(u + v) - f(u) - f(v) + c) / 2 for v in axes] for u in axes]
    return A, np.array([[(f(u) - f(-u)) / 2] for u in axes]), np.array([c])
