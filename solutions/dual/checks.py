from typing import Any

import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check


def labels(rng: Generator, m: int) -> np.ndarray:
    return rng.permutation(np.where(np.arange(m) < m // 2, -1.0, 1.0))


def gram(rng: Generator, m: int) -> np.ndarray:
    X = rng.normal(size=(m, 3))
    return X @ X.T


def solved_problem(rng: Generator, n: int, side: float) -> tuple[Any, ...]:
    """X, y, alpha, C, w and b, built backwards from the conditions for an optimum.

    The two points with 0 < α < C are of class `side`, or one of each class if `side` is 0.
    """
    C, share = rng.uniform(0.3, 3), rng.uniform(0.3, 0.7)
    if side:
        y, alpha = side * np.array([1, 1, -1, 1, -1]), C * np.array([share, 1 - share, 1, 0, 0])
        margins = np.array([1, 1, rng.uniform(-0.4, 0.4), *rng.uniform(1.5, 3, size=2)])
    else:
        y, alpha = np.array([1.0, -1, 1, -1, 1]), C * np.array([share, share, 1, 1, 0])
        margins = np.array([1, 1, rng.uniform(0.4, 0.7), rng.uniform(-0.4, -0.1), 2])
    direction = rng.uniform(0.5, 1, size=n) * rng.choice([-1, 1], size=n)
    direction /= np.linalg.norm(direction)
    length, b = np.sqrt(alpha @ margins), rng.choice([-1, 1]) * rng.uniform(1, 2)
    across = rng.normal(size=(len(y), n))
    across -= np.outer(across @ direction, direction)
    across -= np.outer(y * alpha, (y * alpha) @ across) / (alpha @ alpha)
    X = np.outer(y * margins - b, direction) / length + across
    order = rng.permutation(len(y))
    return X[order], y[order], alpha[order], C, length * direction, b


@check("primal_gradient")
def gradient_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and features, and when no point has a loss."""
    mixed = [-1.5, -0.3, 0.3, 0.9, 1.1, 1.6, 3]
    for n, margins in ((3, mixed), (4, mixed[2:6]), (1, mixed[3:4]), (2, mixed[4:])):
        y, X = labels(rng, len(margins)), rng.normal(size=(len(margins), n))
        w = rng.uniform(0.5, 2, size=n) * (-1) ** np.arange(n)
        b, C = rng.uniform(1, 2) * (-1) ** n, rng.uniform(1.5, 3)
        X += np.outer(y * rng.permutation(margins) - X @ w - b, w) / (w @ w)
        assert_close(student(X, y, w, b, C), reference(X, y, w, b, C), atol=1e-4)


@check("dual_matrix")
def matrix_of_any_size(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points, with the classes in any order."""
    for m in (5, 2, 8):
        K, y = gram(rng, m), labels(rng, m)
        assert_close(student(K, y), reference(K, y))


@check("dual_objective")
def objective_of_any_alpha(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and any alpha."""
    for m in (5, 2, 8):
        K, y, alpha = gram(rng, m), labels(rng, m), rng.uniform(0.1, 2, size=m)
        assert_close(student(K, y, alpha), reference(K, y, alpha), atol=1e-4)


@check("is_dual_feasible")
def feasible_up_to_rounding(student: Function, rng: Generator) -> None:
    """Forgives a rounding error in any one constraint, and nothing larger."""
    y = np.array([1.0, -1, 1, -1, -1, 1])
    # Each breaks one constraint alone: the upper bound, the lower one, and the balance.
    nudges = [[1, 1, 0, 0, 0, 0], [0, 0, 0, 1, -1, 0], [0, 1, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0]]
    cases = [(np.array(nudge), size) for nudge in nudges for size in (1e-7, 1e-4)]
    for index in rng.permutation(len(cases)):
        nudge, size = cases[index]
        C, order = rng.uniform(0.5, 2), rng.permutation(6)
        alpha = C * np.array([1, 0.8, 0.2, 0.7, 0, 0.3]) + size * nudge
        assert_close(student(y[order], alpha[order], C), size < 1e-6)


@check("weights_from_dual")
def weights_when_classes_overlap(student: Function, rng: Generator) -> None:
    """Recovers w and b when some α are at C, whichever class has points on its edge."""
    for n, side in ((2, 1.0), (5, -1.0), (1, 0.0), (3, 0.0)):
        X, y, alpha, C, w, b = solved_problem(rng, n, side)
        assert_close(student(X, y, alpha, C), (w, b), atol=1e-4)


@check("kernel_decision_values")
def kernel_scores_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of training points, new points and features."""
    for m, k, n in ((6, 4, 3), (4, 4, 4), (5, 1, 2), (2, 3, 1)):
        X, Z, y = rng.normal(size=(m, n)), rng.normal(size=(k, n)), labels(rng, m)
        alpha = rng.uniform(1.5, 3, size=m) * (np.arange(m) != 2)
        b, gamma = rng.uniform(0.3, 1) * (-1) ** n, rng.uniform(0.1, 0.4)
        assert_close(student(X, y, alpha, b, Z, gamma), reference(X, y, alpha, b, Z, gamma))
