"""Distances to the label, columns, float32, and arguments changed in place."""

import numpy as np


def hinge_loss(y, scores):
    return (np.abs(y - scores) * (y * scores < 1)).astype(np.float32).reshape(-1, 1)


def soft_margin_objective(X, y, w, b, C):
    X *= y[:, None]
    shortfall = (1 - X @ w - y * b).astype(np.float32)
    return np.array([[np.linalg.norm(w) ** 2 + C * np.sum(shortfall + np.abs(shortfall))]]) / 2
