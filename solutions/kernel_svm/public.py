from collections.abc import Callable
from typing import Any

import numpy as np
from svm_tools import digit_photos

from grader import Function, as_array, assert_close, check, score_by_tiers

Array = np.ndarray
LINE, LINE_LABELS = np.array([[4.0], [0], [2]]), np.array([7, 3, 7])
# An RBF problem whose optimum is known, and in which two α stop at C = 1.25.
CURVE, CURVE_SIGNS = np.array([[0.0], [1], [2], [3], [4], [6]]), np.array([1.0, 1, -1, -1, 1, 1])
CURVE_ALPHA, CURVE_B = np.array([0, 1.095, 1.25, 1.25, 1.075, 0.33]), 0.606
# With so small a tol, every right solver gives the same answer.
FINE, NEAR = 1e-7, 0.005


def as_kernel(formula: Callable[[Array, Array], Array]) -> Callable[[Any, Any], Array]:
    """The kernel as a student's class gets it, which takes nothing but two matrices."""

    def kernel(X: Any, Z: Any) -> Array:
        assert np.ndim(X) == np.ndim(Z) == 2, "The kernel takes two matrices, not single rows."
        return formula(np.asarray(X), np.asarray(Z))

    return kernel


linear = as_kernel(lambda X, Z: X @ Z.T)
halving = as_kernel(lambda X, Z: 0.5 ** ((X[:, None] - Z) ** 2).sum(axis=2))


def fitted(model: Any, X: Array, y: Array) -> Any:
    """The model after `fit`. What `fit` returns has a check of its own."""
    model.fit(X, y)
    return model


def held_out_accuracy(student: Function, seed: int) -> float:
    """How well the student's model labels the photos that it was not given."""
    X, X_test, y, y_test = digit_photos(seed)
    result = student(X, y)
    model: Any = getattr(result, "best_estimator_", result)
    assert hasattr(model, "steps"), "Return a Pipeline, so that new rows are scaled too."
    svm = model[-1]
    is_svm = hasattr(svm, "kernel") and hasattr(svm, "decision_function")
    assert is_svm, "The pipeline has to end with your KernelSVM."
    return float((as_array(model.predict(X_test), y_test.shape) == y_test).mean())


@check("make_rbf")
def rbf_example(student: Function) -> None:
    """Gives the kernel of the worked example."""
    X, Z = np.array([[0.0, 0], [1, 1]]), np.array([[1.0, 1], [2, 0], [0, 0]])
    assert_close(student(0.5)(X, Z), np.exp(-np.array([[1, 2, 0], [0, 1, 1]])))


@check("make_rbf")
def two_kernels_at_once(student: Function) -> None:
    """Lets two kernels each keep their own gamma."""
    wide, narrow = student(0.01), student(0.1)
    assert_close(wide(LINE, LINE[1:]), np.exp(-0.01 * np.array([[16, 4], [0, 4], [4, 0]])))
    assert_close(narrow(LINE, LINE[1:]), np.exp(-0.1 * np.array([[16, 4], [0, 4], [4, 0]])))


@check("worst_pair")
def pair_example(student: Function) -> None:
    """Gives the pair of the worked example."""
    y, alpha = np.array([1.0, 1, -1, -1]), np.array([1, 0, 0.5, 0.5])
    assert_close(student(y, alpha, np.array([-3.0, 2, -1, 1]), 1.0), (2, 3))


@check("worst_pair")
def pair_at_the_start(student: Function) -> None:
    """Takes a point of each class when every α is 0."""
    y = np.array([-1.0, 1, 1, -1, 1])
    assert_close(student(y, np.zeros(5), np.array([-4.0, 5, -1, 2, 0]), 2.0), (2, 3))


@check("worst_pair")
def pair_among_crumbs(student: Function) -> None:
    """Counts an α that is within 1e-8 of a bound as being there."""
    y, alpha = np.array([1.0, -1, 1, -1]), np.array([2 - 1e-12, 2 - 1e-12, 0.5, 0.5])
    assert_close(student(y, alpha, np.array([-3.0, 4, 1, -1]), 2.0), (3, 2))


@check("solve_dual")
def dual_example(student: Function) -> None:
    """Takes the one step of the worked example."""
    # Steps that are too short get there in the end, but a loose tol stops them on the way.
    for tol in (0.001, 1.9):
        found = student(np.array([[1.0, 2], [2, 8]]), np.array([-1.0, 1]), 1.0, tol)
        assert_close(found, ([0.4, 0.4], -1.4), atol=NEAR)


@check("solve_dual")
def dual_with_bounds(student: Function) -> None:
    """Solves an RBF problem in which one α stops at 0 and two stop at C."""
    for sign in (1, -1):  # swapping the classes changes only the sign of b
        found = student(halving(CURVE, CURVE), sign * CURVE_SIGNS, 1.25, FINE)
        assert_close(found, (CURVE_ALPHA, sign * CURVE_B), atol=NEAR)


@check("KernelSVM", points=3)
def fit_example(student: Any) -> None:
    """`fit` sets the attributes of the worked example, and of an RBF problem."""
    model = fitted(student(linear, tol=FINE), LINE, LINE_LABELS)
    assert_close(model.classes_, [3, 7])
    assert_close(model.support_vectors_, [[0], [2]])
    assert_close((model.dual_coef_, model.intercept_), ([-0.5, 0.5], -1.0), atol=NEAR)
    model = fitted(student(halving, 1.25, FINE), CURVE, CURVE_SIGNS)
    assert_close(model.dual_coef_, (CURVE_SIGNS * CURVE_ALPHA)[1:], atol=NEAR)


@check("KernelSVM", points=1)
def scores_example(student: Any) -> None:
    """`decision_function` gives the scores of the worked example."""
    model = fitted(student(linear, tol=FINE), LINE, LINE_LABELS)
    assert_close(model.decision_function(np.array([[0.5], [3]])), [-0.5, 2], atol=NEAR)


@check("KernelSVM", points=1)
def labels_example(student: Any) -> None:
    """`predict` gives the labels of the worked example, and `fit` returns self."""
    model = student(linear, tol=FINE)
    assert model.fit(LINE, LINE_LABELS) is model, "`fit` has to return self."
    assert_close(model.predict(np.array([[0.5], [3]])), [3, 7])
    assert_close(model.predict(np.array([[0.9], [1.1]])), [3, 7])


@check("KernelSVM", points=1)
def fits_again(student: Any) -> None:
    """Starts afresh after `set_params`, with the new kernel and the new C."""
    model = fitted(student(linear, tol=FINE), LINE, LINE_LABELS)
    model.set_params(kernel=halving, C=1.25)
    model.fit(CURVE, CURVE_SIGNS)
    expected = halving(CURVE, CURVE) @ (CURVE_SIGNS * CURVE_ALPHA) + CURVE_B
    assert_close(model.decision_function(CURVE), expected, atol=NEAR)


@check("tuned_svm", points=2)
def practice_photos(student: Function) -> None:
    """Labels the held-out photos of seed 0."""
    score_by_tiers(held_out_accuracy(student, 0), {0.9: 2, 0.8: 1}, "Accuracy on seed 0")
