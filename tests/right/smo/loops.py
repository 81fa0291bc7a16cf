"""Plain loops, with alpha changed in place and the pairs in a random order."""

import random


def score_errors(K, y, alpha, b):
    rows = range(len(y))
    return [sum(y[i] * alpha[i] * K[i][k] for i in rows) + b - y[k] for k in rows]


def pair_bounds(y, alpha, i, j, C):
    if y[i] != y[j]:
        return [max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])]
    return [max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])]


def pair_update(K, y, alpha, i, j, C):
    low, high = pair_bounds(y, alpha, i, j, C)
    if low == high:
        return alpha
    errors, old = score_errors(K, y, alpha, 7), alpha[j]
    alpha[j] -= y[j] * (errors[i] - errors[j]) / (2 * K[i][j] - K[i][i] - K[j][j])
    if alpha[j] > high:
        alpha[j] = high
    elif alpha[j] < low:
        alpha[j] = low
    alpha[i] += y[i] * y[j] * (old - alpha[j])
    return alpha


def total_loss(K, y, alpha, b):
    errors = score_errors(K, y, alpha, b)
    return sum(max(0, 1 - label * (error + label)) for label, error in zip(y, errors, strict=True))


def best_intercept(K, y, alpha):
    tried = [(total_loss(K, y, alpha, -e), -e) for e in score_errors(K, y, alpha, 0)]
    return max(b for loss, b in tried if loss < min(tried)[0] + 1e-12)


def duality_gap(K, y, alpha, b, C):
    gap = C * total_loss(K, y, alpha, b)
    for i in range(len(y)):
        gap -= alpha[i]
        for j in range(len(y)):
            gap += alpha[i] * alpha[j] * y[i] * y[j] * K[i][j]
    return gap


def fit_smo(K, y, C, tol):
    alpha, b, rng = [0.0] * len(y), 0, random.Random(0)
    while duality_gap(K, y, alpha, b, C) > tol:
        for _step in range(100):
            pair_update(K, y, alpha, *rng.sample(range(len(y)), 2), C)
        b = best_intercept(K, y, alpha)
    return alpha, b
