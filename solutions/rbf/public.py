import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check


@check("rbf_kernel")
def kernel_example(student: Function) -> None:
    """Gives the kernel values of the worked example."""
    X, Z = np.array([[0.0, 0], [1, 1]]), np.array([[1.0, 1], [2, 0]])
    assert_close(student(X, Z, 0.5), [[0.367879, 0.135335], [1.0, 0.367879]])


@check("rbf_kernel")
def kernel_of_unequal_sets(student: Function) -> None:
    """Compares two points with three others."""
    X, Z = np.array([[0.0, 0], [0.5, 0.5]]), np.array([[0.0, 0], [1, 0], [-0.5, 0]])
    assert_close(student(X, Z, 2.0), [[1.0, 0.135335, 0.606531], [0.367879, 0.367879, 0.082085]])


@check("rbf_kernel")
def kernel_of_distant_points(student: Function) -> None:
    """Gives even the tiny values of distant points."""
    origin, Z = np.zeros((1, 2)), np.array([[0.0, 1], [2, 0], [3, 0]])
    assert_close(student(origin, Z, 1.0), [[0.367879, 0.0183156, 0.00012341]], atol=1e-7)


@check("rbf_kernel")
def kernel_of_coinciding_points(student: Function, rng: Generator) -> None:
    """Gives 1, and never NaN, where points all but coincide."""
    # Each pair rounds in its own way, so on any machine some will round downwards.
    X, Z = 1 / np.arange(1, 8) + 1e-9 * rng.normal(size=(2, 7, 7))
    assert_close(
        student(X, Z, 0.5),
        np.ones((7, 7)),
        "Rounding can make a squared distance slightly negative, and its square root is NaN.",
    )


@check("gamma_scale")
def scale_example(student: Function) -> None:
    """Gives the gamma of the worked example."""
    assert_close(student(np.array([[0.0, 4], [1, 5], [2, 6]])), 3 / 28)


@check("gamma_scale")
def scale_in_space(student: Function) -> None:
    """Takes two points that have three features."""
    assert_close(student(np.array([[0.0, 0.5, 1], [-1, 0.5, 2]])), 0.4)
