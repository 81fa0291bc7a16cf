"""The normal equation's matrices, a matrix power, float32, and arguments changed in place."""

import numpy as np


def least_squares_gradient(X, y, theta):
    X, y, theta = (a.astype(np.float32) for a in (X, y, theta))
    return (X.T @ X @ theta - X.T @ y).reshape(-1, 1)


def batch_step(X, y, theta, rate):
    theta -= rate * least_squares_gradient(X, y, theta).ravel()
    return theta


def batch_descent(X, y, theta, rate, steps):
    step = np.eye(len(theta) + 1)
    step[:-1] -= rate * X.T @ np.column_stack([X, -y])
    return (np.linalg.matrix_power(step, steps) @ np.append(theta, 1))[:-1]


def stochastic_epoch(X, y, theta, rate, order):
    return minibatch_epoch(X, y, theta, rate, order, 1)


def minibatch_epoch(X, y, theta, rate, order, size):
    table = np.column_stack([X, y])[order]
    for batch in np.split(table, np.arange(size, len(y), size)):
        batch_step(batch[:, :-1], batch[:, -1], theta, rate)
    return theta
