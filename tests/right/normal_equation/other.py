"""Centring and least squares, columns, float32, and arguments changed in place."""

import numpy as np


def fit_normal_equation(X, y):
    centre = X.mean(axis=0)
    X -= centre
    weights = np.linalg.lstsq(X, y - y.mean())[0]
    return np.append(y.mean() - centre @ weights, weights).reshape(-1, 1)


def predict_linear(X, theta):
    return np.insert(X, 0, 1, axis=1).astype(np.float32) @ theta.astype(np.float32)[:, None]
