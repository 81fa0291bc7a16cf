"""Newton's method, and fitting logistic regression with it

Gradient descent knows only a cost's slope. Newton's method also uses its curvature, the Hessian
H of second derivatives, and jumps to where the cost would be flat if that curvature held:

    θ ← θ - H⁻¹∇J

This is a full step: no learning rate, no damping, and nothing added to H. Gradient descent is
the special case that pretends H is the identity over α. A least-squares cost really has constant
curvature, so there one step lands on the solution of the normal equation.

Logistic regression has no such closed form. With p = 1/(1 + e^(-θ·x)) and labels 0 and 1, its
cost is the cross-entropy, summed and with no penalty: J(θ) = -Σ [y ln p + (1-y) ln(1-p)].
Some books climb the log-likelihood ℓ = -J instead. Its gradient and Hessian both change sign,
so the step is the same. Here the gradient and the Hessian are always those of J.

Newton's method needs few steps, but each solves an n × n system, which takes about n³ operations.

X has shape (m, n), one example a row, and already holds any column of ones: add none.
y has shape (m,) and theta has shape (n,). They are numpy arrays of floats. Scores stay within ±50.
The logistic examples use X = [[1, 0], [1, 1], [1, 2], [1, 3], [1, 4], [1, 5]] and
y = [0, 0, 1, 0, 1, 1].

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/newton.py
"""

import numpy as np


def newton_update(theta: np.ndarray, gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """θ after one full Newton step on any function, given its gradient and Hessian at theta.

    gradient has shape (n,). hessian has shape (n, n), and is symmetric and invertible.
    Returns shape (n,).

    Example: theta = [1, 2], gradient = [4, -3], hessian = [[2, 1], [1, 3]] gives [-2, 4],
    since the Hessian times [3, -2] is the gradient, and [1, 2] - [3, -2] = [-2, 4].
    """
    raise NotImplementedError


def logistic_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The gradient of J: each example adds its x, times its error p - y.

    It is the least-squares gradient with p as the prediction. Returns shape (n,).

    Example: theta = [0, 0] gives [0, -3.5]. Every p is ½, so the errors are ½, ½, -½, ½, -½, -½.
    """
    raise NotImplementedError


def logistic_hessian(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The Hessian of J: each example adds the matrix x xᵀ, times its own weight p(1 - p).

    The labels play no part. Returns shape (n, n).

    Example: theta = [0, 0] gives [[1.5, 3.75], [3.75, 13.75]].
    Every weight is ¼, and XᵀX = [[6, 15], [15, 55]].
    """
    raise NotImplementedError


def logistic_newton_step(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """θ after one full Newton step on J, even if that raises the cost.

    The Hessian is always invertible. Returns shape (n,).

    Example: theta = [0, 0] gives [-2, 0.8], since the Hessian times [2, -0.8] is [0, -3.5].
    """
    raise NotImplementedError


def fit_logistic(
    X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float
) -> tuple[np.ndarray, int]:
    """Take full Newton steps from θ = 0. Returns (θ, the number of steps taken).

    Stop after the first step that moves θ by less than tolerance: take that step, and count it.
    Measure the move by its length, or by the largest or the sum of its entries' sizes.
    Stop after max_steps (at least 1) in any case. If a line separates the classes, J has no
    minimum and θ grows for ever, so this limit is needed.

    Example: max_steps = 20, tolerance = 0.1 gives ([-3.035, 1.214], 4).
    The four steps have the lengths 2.15, 0.83, 0.26 and 0.02.
    """
    raise NotImplementedError
