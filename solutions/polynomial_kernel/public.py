import numpy as np

from grader import Function, as_array, as_tuple, assert_close, check

# Loose enough for √2 typed as 1.414.
CLOSE = 1e-3


def inner_products(features: object, rows: int) -> np.ndarray:
    phi = as_array(features, (rows, None))
    return phi @ phi.T


def mapped_apart(student: Function, X: np.ndarray, *constant: float) -> np.ndarray:
    """The inner products of two rows, each of which is mapped in a call of its own."""
    first = as_array(student(X[:1], *constant), (1, None))
    return inner_products(np.vstack([first, as_array(student(X[1:], *constant), first.shape)]), 2)


def compare(found: np.ndarray, kernel: list[list[float]]) -> None:
    assert_close(found, kernel, "Your rows' inner products should be the kernel's.", rtol=CLOSE)


def terms(result: object, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    A, v, c = as_tuple(result, 3)
    square = as_array(A, (n, n))
    return (square + square.T) / 2, as_array(v, (n,)), as_array(c, ())


@check("poly_kernel")
def kernel_example(student: Function) -> None:
    """Gives the values of the worked example."""
    X, Z = np.array([[1.0, 2]]), np.array([[3.0, 1], [3, 4]])
    assert_close(student(X, Z, 2, 1.0), [[36.0, 144]])
    assert_close(student(X, Z, 2, 0.0), [[25.0, 121]])


@check("poly_kernel")
def cubic_kernel(student: Function) -> None:
    """Takes degree 3, three features and a negative inner product."""
    X, Z = np.array([[1.0, 0, 2], [-1, 3, 1]]), np.array([[2.0, 1, 0], [1, -2, 1]])
    assert_close(student(X, Z, 3, 2.0), [[64.0, 125], [27, -64]])


@check("quadratic_features")
def features_example(student: Function) -> None:
    """Gives the inner products of the worked example."""
    found = inner_products(student(np.array([[1.0, 2], [3, 1]])), 2)
    # A known mistake is recognised in one order of the features only. These hold in any order.
    assert not np.isclose(found[0, 1], 19), "The cross term is counted once, and should be twice."
    assert not np.isclose(found[0, 1], 37), "The cross term is counted four times, not twice."
    compare(found, [[25, 25], [25, 100.0]])


@check("quadratic_features")
def features_with_signs(student: Function) -> None:
    """Maps points with negative coordinates."""
    found = inner_products(student(np.array([[2.0, -1], [-4, -1]])), 2)
    compare(found, [[25, 49], [49, 289.0]])


@check("quadratic_features")
def features_one_at_a_time(student: Function) -> None:
    """Maps each point by itself, whatever other rows there are."""
    compare(mapped_apart(student, np.array([[1.0, 2], [3, 1]])), [[25, 25], [25, 100.0]])


@check("quadratic_features_with_constant")
def constant_example(student: Function) -> None:
    """Gives the inner products of the worked example."""
    found = inner_products(student(np.array([[1.0, 2], [3, 4]]), 1.0), 2)
    assert not np.isclose(found[0, 1], 109), "The mixed terms each lack their factor of 2."
    compare(found, [[36, 144], [144, 676.0]])


@check("quadratic_features_with_constant")
def constant_in_space(student: Function) -> None:
    """Maps points with three features, for a constant other than 1."""
    found = inner_products(student(np.array([[1.0, -1, 2], [2, 1, 3]]), 4.0), 2)
    compare(found, [[100, 121], [121, 324.0]])


@check("quadratic_features_with_constant")
def constant_one_at_a_time(student: Function) -> None:
    """Maps each point by itself, also with one feature and a constant of 0."""
    compare(mapped_apart(student, np.array([[2.0], [-3]]), 0.0), [[16, 36], [36, 81.0]])
    compare(mapped_apart(student, np.array([[1.0, 2], [3, 4]]), 1.0), [[36, 144], [144, 676.0]])


@check("score_as_quadratic")
def quadratic_example(student: Function) -> None:
    """Gives the terms of the worked example."""
    X, y = np.array([[1.0, 0], [1, 2]]), np.array([-1.0, 1])
    found = terms(student(X, y, np.array([0.5, 0.5]), -4.0, 3.0), 2)
    assert_close(found, ([[0.0, 1], [1, 2]], [0.0, 6], -4.0), "A is compared as (A + Aᵀ)/2.")


@check("score_as_quadratic")
def quadratic_on_a_line(student: Function) -> None:
    """Takes three points that have one feature, and different α."""
    X, y = np.array([[-1.0], [1], [4]]), np.array([1.0, -1, 1])
    assert_close(terms(student(X, y, np.array([1.0, 3, 2]), 1.0, 0.5), 1), ([[30.0]], [4.0], 1.0))
