import numpy as np
from numpy.random import Generator

from grader import Function, as_array, as_tuple, assert_close, check


def points(rng: Generator, m: int, n: int) -> np.ndarray:
    """No coordinate is near 0, where a cross term would vanish."""
    return rng.uniform(0.5, 2, size=(m, n)) * rng.choice([-1, 1], size=(m, n))


def maps_to_the_kernel(student: Function, X: np.ndarray, *constant: float) -> None:
    """Rows are mapped in separate calls, so features fitted to one X cannot pass."""
    first = as_array(student(X[:-1], *constant), (len(X) - 1, None))
    last = as_array(student(X[-1:], *constant), (1, first.shape[1]))
    phi, kernel = np.vstack([first, last]), (X @ X.T + sum(constant)) ** 2
    # Loose enough for √2 typed as 1.414.
    slack = 1e-3 * kernel.max()
    assert_close(
        phi @ phi.T, kernel, "Your rows' inner products should be the kernel's.", atol=slack
    )


@check("poly_kernel")
def kernel_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any degree, and any number of points and features."""
    for m, k, n, degree in ((5, 3, 2, 3), (4, 4, 4, 2), (1, 3, 5, 1), (3, 1, 1, 4)):
        X, Z, coef0 = points(rng, m, n), points(rng, k, n), rng.uniform(1.5, 3)
        assert_close(student(X, Z, degree, coef0), reference(X, Z, degree, coef0), atol=1e-4)


@check("quadratic_features")
def features_of_any_points(student: Function, rng: Generator) -> None:
    """Gives the kernel's inner products, also between points mapped in separate calls."""
    for m in (8, 4):
        maps_to_the_kernel(student, points(rng, m, 2))


@check("quadratic_features_with_constant")
def constant_in_any_dimension(student: Function, rng: Generator) -> None:
    """Works for any number of features and any constant, 0 included."""
    for n, coef0 in ((2, rng.uniform(2, 4)), (5, rng.uniform(2, 4)), (1, 0.3), (3, 0.0)):
        maps_to_the_kernel(student, points(rng, 6, n), coef0)


@check("score_as_quadratic")
def quadratic_scores_new_points(student: Function, rng: Generator) -> None:
    """Scores new points as the kernel SVM does, with any number of features."""
    for m, n, coef0 in ((5, 2, rng.uniform(1.5, 3)), (3, 3, rng.uniform(0.3, 0.7)), (6, 4, 0.0)):
        X, Z, b = points(rng, m, n), points(rng, 20, n), rng.uniform(1, 2) * (-1) ** n
        y, alpha = rng.permutation(np.resize([1.0, -1.0], m)), rng.uniform(0.2, 1, size=m)
        alpha[y > 0] *= alpha[y < 0].sum() / alpha[y > 0].sum()
        A, v, c = as_tuple(student(X, y, alpha, b, coef0), 3)
        scores = (Z @ as_array(A, (n, n)) * Z).sum(axis=1) + Z @ as_array(v, (n,)) + as_array(c, ())
        wanted = (Z @ X.T + coef0) ** 2 @ (y * alpha) + b
        assert_close(scores, wanted, "zᵀAz + v·z + c is not the SVM's score.", atol=1e-3)
