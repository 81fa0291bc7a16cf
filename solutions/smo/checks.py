import numpy as np
from numpy.random import Generator

from grader import Function, as_array, as_tuple, assert_close, check

from .solution import best_intercept, duality_gap

Array = np.ndarray
# What the stub allows for each constraint, and what float32 can add to a gap or a loss.
MISS, ROUNDING = 1e-5, 2e-4


def overlapping(rng: Generator, m: int, n: int) -> tuple[Array, Array]:
    """Classes of unequal size, in any order."""
    y = rng.permutation(np.where(np.arange(m) < (m - 1) // 2, -1.0, 1.0))
    return rng.normal(size=(m, n)) + y[:, None] / np.sqrt(n) / 2, y


def part_way(rng: Generator, m: int) -> tuple[Array, Array, Array, float]:
    """K, y, alpha and C from the middle of training: feasible, with every α between its bounds."""
    X, y = overlapping(rng, m, 4)
    C, shares = rng.uniform(1.2, 2), rng.uniform(0.3, 0.9, size=m)
    shares[y > 0] *= shares[y < 0].sum() / shares[y > 0].sum()
    return X @ X.T / 4, y, C * shares / shares.max() * 0.9, C


def require_solved(student: Function, K: Array, y: Array, C: float, tol: float) -> None:
    """A small gap proves a feasible answer nearly optimal, however it was found."""
    first, second = as_tuple(student(K, y, C, tol), 2)
    alpha, b = as_array(first, y.shape), float(as_array(second, ()))
    assert alpha.min() >= -MISS, "Some α is negative."
    assert alpha.max() <= C + MISS, "Some α is above C."
    assert abs(y @ alpha) <= MISS, "Σ y·α is not 0."
    least = duality_gap(K, y, alpha, best_intercept(K, y, alpha), C)
    assert least <= tol + ROUNDING, "alpha is feasible, but its duality gap is above tol."
    assert duality_gap(K, y, alpha, b, C) <= tol + ROUNDING, "alpha is good enough, but b is not."


@check("score_errors")
def errors_of_any_size(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points."""
    for m in (3, 8):
        K, y, alpha, _C = part_way(rng, m)
        b = rng.uniform(0.5, 2) * (-1) ** m
        assert_close(student(K, y, alpha, b), reference(K, y, alpha, b))


@check("pair_bounds")
def bounds_of_any_pair(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any two labels, and for α that are already at 0 or C."""
    C, y = rng.uniform(1.5, 3), np.array([1.0, 1, -1, -1, 1, -1])
    small, large = rng.uniform([0.1, 0.6], [0.3, 0.8])
    alpha = C * np.array([small, large, large, small, 1, 1])
    for i, j in ((0, 1), (3, 2), (4, 1), (2, 5), (0, 2), (2, 0), (1, 3), (3, 1)):
        assert_close(student(y, alpha, i, j, C), reference(y, alpha, i, j, C))
    assert_close(student(y, np.zeros(6), 1, 0, C), (0.0, 0.0))
    assert_close(student(y, np.zeros(6), 5, 0, C), (0.0, C))


@check("pair_update")
def update_of_any_pair(student: Function, reference: Function, rng: Generator) -> None:
    """Takes the best step for any pair, whether or not a bound stops it."""
    for scale in (1, 0.1):
        K, y, alpha, C = part_way(rng, 6)
        (a, b, *_), (c, d, *_) = np.flatnonzero(y > 0).tolist(), np.flatnonzero(y < 0).tolist()
        # The ridge keeps η from 0. A small kernel makes long steps, which reach the bounds.
        K = scale * (K + np.eye(6))
        for i, j in ((a, b), (b, a), (d, c), (a, c), (d, b)):
            assert_close(student(K, y, alpha, i, j, C), reference(K, y, alpha, i, j, C), atol=1e-4)


@check("best_intercept")
def intercept_of_least_loss(student: Function, reference: Function, rng: Generator) -> None:
    """Leaves no b with a smaller total hinge loss."""
    for m, scale in ((9, 1), (12, 0.2), (6, 4), (5, 0)):
        K, y, alpha, _C = part_way(rng, m)
        y, alpha = y * (-1) ** m, scale * alpha
        found, best = as_array(student(K, y, alpha), ()), reference(K, y, alpha)
        losses = [np.maximum(0, 1 - y * (K @ (y * alpha) + b)).sum() for b in (found, best)]
        assert losses[0] <= losses[1] + 1e-3, "Another b has a smaller total hinge loss."


@check("duality_gap")
def gap_of_any_model(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any feasible alpha and any b."""
    for m in (3, 8, 11):
        K, y, alpha, C = part_way(rng, m)
        b = rng.uniform(0.5, 2) * (-1) ** m
        assert_close(student(K, y, alpha, b, C), reference(K, y, alpha, b, C), atol=1e-4)


@check("fit_smo")
def smo_with_any_kernel(student: Function, rng: Generator) -> None:
    """Closes the gap on overlapping classes, with the RBF, polynomial and linear kernels."""
    X, y = overlapping(rng, 14, 2)
    squares = ((X[:, None] - X) ** 2).sum(axis=2)
    require_solved(student, np.exp(-squares), y, rng.uniform(1.5, 3), 0.02)
    X, y = overlapping(rng, 9, 3)
    require_solved(student, (X @ X.T / 3 + 1) ** 2, y, rng.uniform(0.3, 0.8), 0.001)
    X, y = overlapping(rng, 10, 2)
    require_solved(student, (X + 1) @ (X + 1).T, -y, rng.uniform(0.3, 0.8), 0.01)


@check("fit_smo")
def smo_without_a_unique_answer(student: Function) -> None:
    """Copes when several alpha are optimal, and when every α ends at C."""
    X, y = np.array([[0.0, 0], [0, 2], [2, 0], [2, 2]]), np.array([-1.0, -1, 1, 1])
    require_solved(student, X @ X.T, y, 10.0, 0.001)
    require_solved(student, (X + 20) @ (X + 20).T / 4, y, 0.2, 0.001)
