"""Columns, float32, clipped probabilities, and arguments changed in place."""

import numpy as np


def _softplus(t):
    t = t.astype(np.float32)
    return np.maximum(t, 0) + np.log1p(np.exp(-np.abs(t)))


def squared_loss(y, scores):
    y -= scores
    return 0.5 * np.square(y.astype(np.float32)).reshape(-1, 1)


def logistic_loss(y, scores):
    scores *= -y
    return _softplus(scores)


def cross_entropy(y, p):
    p = np.clip(p, 1e-7, 1 - 1e-7)
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


def cross_entropy_from_scores(y, scores):
    return _softplus(scores) - (y * scores).astype(np.float32)


def total_cost(X, y, theta, loss):
    functions = {
        "squared": squared_loss,
        "logistic": logistic_loss,
        "hinge": lambda y, z: np.clip(1 - y * z, 0, None),
        "cross_entropy": cross_entropy_from_scores,
    }
    return functions[loss](y, (X * theta).sum(axis=1)).sum(keepdims=True)
