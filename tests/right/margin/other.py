"""Columns, float32, projections, and arguments changed in place."""

import numpy as np


def decision_values(X, w, b):
    padded = np.column_stack([X, np.ones(len(X))]).astype(np.float32)
    return padded @ np.append(w, b).astype(np.float32).reshape(-1, 1)


def distance_to_boundary(X, w, b):
    feet = X - np.outer((X @ w + b) / (w @ w), w)
    X -= feet
    return np.linalg.norm(X, axis=1)


def margin_width(w):
    w /= w @ w
    return np.array([[np.linalg.norm(w - -w)]])
