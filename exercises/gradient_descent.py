"""Gradient descent: batch, stochastic and mini-batch

The gradient ∇J of a cost points the way in which the cost rises fastest. Gradient descent
takes small steps the other way, θ ← θ - α∇J(θ), where α is the learning rate.

Here the cost is least squares, J(θ) = ½ Σ (θ·x - y)². It is a sum, and so is its gradient:
never divide by the number of examples. The three methods differ in which examples a step sums.

    batch        all of them
    mini-batch   the next few
    stochastic   the next one

So batch and stochastic descent are the special cases of mini-batch descent with sizes m and 1.
An epoch is one pass through the examples.

X has shape (m, n), one example a row, and already holds any column of ones: add none.
y has shape (m,) and theta has shape (n,). They are numpy arrays of floats.
Every worked example uses X = [[1, 1], [1, 2], [1, 3]] and y = [2, 3, 5].

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/gradient_descent.py
"""

import numpy as np


def least_squares_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The gradient of J(θ) = ½ Σ (θ·x - y)²: each example adds its x, times its error θ·x - y.

    Returns shape (n,).

    Example: theta = [0, 0] gives [-10, -23].
    The errors are -2, -3 and -5, and -2·[1, 1] - 3·[1, 2] - 5·[1, 3] = [-10, -23].
    """
    raise NotImplementedError


def batch_step(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """θ after one step that uses all the examples, with learning rate α = rate.

    Every entry of θ moves at once, by the same gradient. Returns shape (n,).

    Example: theta = [0, 0], rate = 0.1 gives [1, 2.3], which is [0, 0] - 0.1·[-10, -23].
    """
    raise NotImplementedError


def batch_descent(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """θ after exactly this many batch steps, starting from theta. Never stop early.

    steps may be 0. Returns shape (n,).

    Example: theta = [0, 0], rate = 0.1, steps = 2 gives [0.32, 0.78].
    The first step reaches [1, 2.3], where the gradient is [6.8, 15.2].
    """
    raise NotImplementedError


def stochastic_epoch(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    """θ after one step for each example in turn. Each step starts where the last one ended.

    order is an integer array that holds each row number, 0 to m - 1, once. It is the shuffle:
    visit row order[0] first, and use no randomness of your own. Returns shape (n,).

    Example: theta = [0, 0], rate = 0.1, order = [2, 0, 1] gives [0.45, 1.4].
    Row 2 moves θ to [0.5, 1.5]. Row 0 then has error 0, and row 1 has error 0.5.
    """
    raise NotImplementedError


def minibatch_epoch(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray, size: int
) -> np.ndarray:
    """θ after one step for each mini-batch: the first `size` rows in order, then the next.

    order is as in stochastic_epoch, and size is at least 1. If fewer than `size` rows are left,
    they make one last, smaller mini-batch. Sum within a mini-batch. Returns shape (n,).

    Example: theta = [0, 0], rate = 0.1, order = [2, 0, 1], size = 2 gives [0.59, 1.48].
    Rows 2 and 0 together move θ to [0.7, 1.7]. Row 1 then has error 1.1.
    """
    raise NotImplementedError
