"""Expanded squares, float32, and arguments changed in place."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    X, Z = X.astype(np.float32), Z.astype(np.float32)
    squares = (X * X).sum(axis=1)[:, None] - 2 * X @ Z.T + (Z * Z).sum(axis=1)
    return np.exp(-squares.astype(float) * gamma / 2) ** 2


def gamma_scale(X):
    X -= X.mean()
    return np.array([len(X) / np.trace(X.T @ X)], dtype=np.float32)
