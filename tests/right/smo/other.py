"""Line searches on the gradient, the most violating pair, b as a quantile, and float32 results."""

import numpy as np


def score_errors(K, y, alpha, b):
    return (y * (K * np.outer(y, y) @ alpha - 1) + b).astype(np.float32).reshape(-1, 1)


def pair_bounds(y, alpha, i, j, C):
    ends = alpha[j] + y[i] * y[j] * (alpha[i] - np.array([0, C]))
    return np.sort(ends.clip(0, C))


def pair_update(K, y, alpha, i, j, C):
    Q, direction = K * np.outer(y, y), np.zeros(len(y))
    direction[[i, j]] = -y[i] * y[j], 1
    length = -direction @ (Q @ alpha - 1) / (direction @ Q @ direction)
    return alpha + np.clip(length, *pair_bounds(y, alpha, i, j, C) - alpha[j]) * direction


def best_intercept(K, y, alpha):
    positives = (y > 0).sum()
    return np.sort(y - K @ (y * alpha))[positives - 1 : positives + 1].mean()


def duality_gap(K, y, alpha, b, C):
    short = 1 - y * (K @ (y * alpha) + b)
    return np.where(short > 0, (C - alpha) * short, -alpha * short).sum(keepdims=True)


def fit_smo(K, y, C, tol):
    alpha = np.zeros(len(y))
    while duality_gap(K, y, alpha, b := best_intercept(K, y, alpha), C) > tol:
        errors = K @ (y * alpha) - y
        can_rise = np.where(y > 0, C - alpha, alpha) > 1e-12
        can_fall = np.where(y > 0, alpha, C - alpha) > 1e-12
        i = np.where(can_rise, errors, np.inf).argmin()
        j = np.where(can_fall, errors, -np.inf).argmax()
        alpha = pair_update(K, y, alpha, i, j, C)
    return alpha.astype(np.float32), np.float32(b)
