from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import Generator
from svm_tools import digit_photos

from grader import Function, as_array, as_tuple, assert_close, check, score_by_tiers

from .public import (
    FINE,
    NEAR,
    as_kernel,
    fitted,
    halving,
    held_out_accuracy,
    linear,
    scores_example,
)
from .solution import KernelSVM, make_rbf, worst_pair

Array = np.ndarray
ROUNDING = 1e-5

cubic = as_kernel(lambda X, Z: (X @ Z.T / 3 + 1) ** 3)


def two_classes(rng: Generator, m: int, n: int) -> tuple[Array, Array]:
    """Overlapping classes of unequal size, with the labels -1 and +1 in any order."""
    y = rng.permutation(np.where(np.arange(m) < (m - 1) // 2, -1.0, 1.0))
    return rng.normal(size=(m, n)) + y[:, None] / np.sqrt(n), y


@lru_cache(maxsize=32)
def fair_seed(start: int) -> int:
    """A seed on which tuning clears the top tier well, and the defaults get the lowest."""
    rng = np.random.default_rng(start)
    while True:
        seed = int(rng.integers(2**63))
        X, X_test, y, y_test = digit_photos(seed)
        X, X_test = ((part - X.mean(axis=0)) / X.std(axis=0) for part in (X, X_test))
        default, *tuned = (
            KernelSVM(make_rbf(gamma), C, 0.01).fit(X, y).score(X_test, y_test)
            for C, gamma in ((1, 1 / X.shape[1]), (10, 0.01), (100, 0.01))
        )
        if 0.68 < default < 0.83 and min(tuned) > 0.92:
            return seed


@check("make_rbf")
def rbf_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any gamma, and any numbers of rows and features."""
    for m, k, n in ((4, 4, 4), (5, 2, 3), (1, 3, 2)):
        gamma, X, Z = rng.uniform(0.1, 0.4), rng.normal(size=(m, n)), rng.normal(size=(k, n))
        assert_close(student(gamma)(X, Z), reference(gamma)(X, Z))


@check("worst_pair")
def pair_of_any_state(student: Function, reference: Function, rng: Generator) -> None:
    """Works for either label with an α at 0, at C, next to either, or in between."""
    C = rng.uniform(1.5, 3)
    for label in (1, -1):
        for share in (0, 1e-12, 1e-5, 1 - 1e-5, 1 - 1e-12, 1):
            # Two such points have the extreme errors, and two free ones are the runners-up.
            order = rng.permutation(4)
            y, alpha = np.array([label, label, 1.0, -1]), C * np.array([share, share, 0.4, 0.6])
            errors = np.array([-3, 3, -1, 1]) + rng.uniform(-5, 5)
            arguments = y[order], alpha[order], errors[order], C
            assert_close(student(*arguments), reference(*arguments))


@check("solve_dual")
def dual_of_any_kernel(student: Function, rng: Generator) -> None:
    """Meets tol on overlapping classes, with the RBF, cubic and linear kernels."""
    for kernel, m, C, tol in (
        (halving, 30, 3, 0.001),
        (cubic, 15, 0.3, 0.01),
        (linear, 12, 2, 0.3),
    ):
        X, y = two_classes(rng, m, 3)
        K = kernel(X, X)
        first, second = as_tuple(student(K, y, C, tol), 2)
        alpha = as_array(first, y.shape)
        assert alpha.min() >= -ROUNDING, "Some α is negative."
        assert alpha.max() <= C + ROUNDING, "Some α is above C."
        assert abs(y @ alpha) <= ROUNDING, "Σ y·α is not 0."
        errors = K @ (y * alpha) - y
        least, most = errors[list(worst_pair(y, alpha, errors, C))]
        assert most - least <= tol + ROUNDING, "The worst pair's errors differ by more than tol."
        assert_close(second, -(least + most) / 2, "alpha is good enough, but b is not.")


@check("KernelSVM", points=2)
def any_kernel_and_labels(student: Any, reference: Any, rng: Generator) -> None:
    """Works for any kernel, C and tol, and for labels that are text."""
    for kernel, C, names in ((halving, 3.0, ("no", "yes")), (cubic, 0.4, (0, 1))):
        X, signs = two_classes(rng, 26, 3)
        X, Z, y = X[:16], X[16:], np.where(signs[:16] > 0, names[1], names[0])
        model, right = fitted(student(kernel, C, FINE), X, y), reference(kernel, C, FINE).fit(X, y)
        scores = right.decision_function(Z)
        assert_close(model.decision_function(Z), scores, atol=1e-4)
        clear = Z[np.abs(scores) > NEAR]
        assert_close(model.predict(clear), right.predict(clear))


@check("KernelSVM", points=2)
def inside_a_search(student: Any, reference: Any, rng: Generator) -> None:
    """Works inside a Pipeline and GridSearchCV."""
    X, y = two_classes(rng, 12, 2)
    model = student(halving, tol=FINE)
    scores_example(student)  # whose b is far from 0, as that of random rows may not be
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    def searched(svm: Any) -> Array:
        pipeline = Pipeline([("scale", StandardScaler()), ("svm", svm)])
        search = GridSearchCV(pipeline, {"svm__C": [5.0]}, cv=2, error_score="raise")
        return search.fit(X, y).decision_function(X)

    expected = searched(reference(halving, tol=FINE))
    found = None
    with suppress(Exception):  # the search has just worked with the reference
        found = searched(model)
    assert found is not None, "scikit-learn could not search with this class."
    assert_close(found, expected, atol=NEAR)


@check("tuned_svm", points=10)
def secret_photos(student: Function, rng: Generator) -> None:
    """Labels the held-out photos of a secret seed."""
    accuracy = held_out_accuracy(student, fair_seed(int(rng.integers(2**63))))
    score_by_tiers(accuracy, {0.9: 10, 0.85: 6, 0.65: 3}, "Accuracy on the secret photos")
