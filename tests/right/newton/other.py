"""Labels ±1, the log-likelihood, reweighted least squares, float32, and changes in place."""

import numpy as np
from scipy.special import expit


def newton_update(theta, gradient, hessian):
    theta -= np.linalg.inv(hessian.astype(np.float32)) @ gradient.astype(np.float32)
    return theta.reshape(-1, 1)


def logistic_gradient(X, y, theta):
    X *= (2 * y - 1)[:, None]
    return -(expit(-X @ theta) @ X).astype(np.float32)


def logistic_hessian(X, theta):
    X = X.astype(np.float32)
    return np.einsum("i,ij,ik->jk", 0.25 / np.cosh(X @ theta / 2) ** 2, X, X)


def logistic_newton_step(X, y, theta):
    p = expit(X @ theta)
    root = np.sqrt(p * (1 - p))
    return np.linalg.lstsq(X * root[:, None], root * (X @ theta) + (y - p) / root)[0]


def fit_logistic(X, y, max_steps, tolerance):
    X, y = X.astype(np.float32), y.astype(np.float32)
    theta, steps = np.zeros_like(X[0]), np.int64(0)
    while True:
        p = expit(X @ theta)
        mean_hessian = -X.T @ np.diag(p * (1 - p)) @ X / len(y)
        change = np.linalg.pinv(mean_hessian) @ X.T @ (y - p) / len(y)
        theta -= change
        steps += 1
        if steps == max_steps or np.sqrt(change @ change) <= tolerance:
            return theta, steps
