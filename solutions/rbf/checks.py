import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# Rows of X, rows of Z, features. Equal sizes hide a transpose, and a 1 catches a dropped axis.
SHAPES = [(5, 3, 4), (3, 3, 3), (1, 4, 2), (4, 1, 6), (2, 5, 1)]


@check("rbf_kernel")
def kernel_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features, and any gamma."""
    for (m, k, n), size in zip(SHAPES, (1, 0.2, 10, 1, 3), strict=True):
        X, Z = size * rng.normal(size=(m, n)), size * rng.normal(size=(k, n))
        # A gamma that suits the spread keeps the values well away from both 0 and 1.
        gamma = rng.uniform(0.3, 0.8) / (n * size**2)
        assert_close(student(X, Z, gamma), reference(X, Z, gamma))


@check("rbf_kernel")
def kernel_with_itself(student: Function, reference: Function, rng: Generator) -> None:
    """Compares a set with itself, when it holds one point twice."""
    X = rng.normal(size=(3, 2))[[0, 1, 2, 0]]
    assert_close(student(X, X, 0.3), reference(X, X, 0.3))


@check("gamma_scale")
def scale_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features, large or small."""
    for m, n, size in ((7, 3, 1), (4, 4, 30), (1, 5, 1), (6, 1, 0.05)):
        # Steps between the entries give each column its own mean, and keep the variance above 0.
        entries = size * (rng.uniform(0.2, 1, size=m * n).cumsum() - 2)
        X = rng.permutation(entries.reshape(n, m).T)
        assert_close(student(X), reference(X), atol=0)


@check("gamma_scale")
def scale_of_known_data(student: Function) -> None:
    """Is right for six points in the plane, and for features on different scales."""
    assert_close(student(np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])), 9 / 22)
    assert_close(student(np.array([[0.0, 10], [1, 12], [2, 14], [3, 16]])), 8 / 579)
