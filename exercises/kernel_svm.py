"""Project: your own kernel SVM, from its solver to handwritten digits

You write a kernel and a quick SMO, and wrap them in a class that scikit-learn can use like one
of its own. Then you scale, tune C and γ, and are marked on photos that your model never saw.

Sweeping over every pair is too slow for a hundred points, so this SMO always takes the pair
that is furthest from optimal. It keeps each point's error with b left out:

    E_k = Σ y_i α_i K[i, k] - y_k

A step raises y_i α_i and lowers y_j α_j by the same amount t, which keeps Σ y·α = 0. That
improves the dual objective if E_i < E_j. When no such step is left, alpha is optimal.

A kernel is a function kernel(X, Z) of two matrices, with shapes (m, n) and (k, n). It returns
shape (m, k): its value for every row of X with every row of Z. Call it on whole matrices.

svm_tools.py, beside your work, holds the base class Classifier and the data. Use scikit-learn's
scalers, pipelines and searches freely. The kernel and the SVM have to be your own.

Write these yourself: calling sklearn.svm, sklearn.metrics.pairwise here earns no marks.
Check your work:  pytest exercises/kernel_svm.py
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from svm_tools import Classifier

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]
MOST_SMO_STEPS = 5000


def make_rbf(gamma: float) -> Kernel:
    """The RBF kernel exp(-gamma·‖x - z‖²), as a function kernel(X, Z) that remembers its gamma.

    Return the function itself. A search keeps several, each with its own gamma, and calls them
    on hundreds of rows, so use array operations in place of loops.

    Example: make_rbf(0.5)(X, Z) with X = [[0, 0], [1, 1]] and Z = [[1, 1], [2, 0], [0, 0]]
    gives about [[0.368, 0.135, 1], [1, 0.368, 0.368]].
    """
    raise NotImplementedError


def worst_pair(y: np.ndarray, alpha: np.ndarray, errors: np.ndarray, C: float) -> tuple[int, int]:
    """The rows (i, j) of the next step, counted from 0.

    i has the least error of the points whose y·α can rise: y = +1 and α < C, or y = -1 and α > 0.
    j has the greatest error of those whose y·α can fall: y = +1 and α > 0, or y = -1 and α < C.
    Rounding leaves crumbs, so an α that is within 1e-8 of 0 or C counts as being there.
    y, alpha and errors have shape (m,), and y holds -1 and +1. In a tie, any of the rows is right.

    Example: y = [1, 1, -1, -1], alpha = [1, 0, 0.5, 0.5], errors = [-3, 2, -1, 1], C = 1
    gives (2, 3). Row 0 has the least error but cannot rise, and row 1 cannot fall.
    """
    raise NotImplementedError


def solve_dual(K: np.ndarray, y: np.ndarray, C: float, tol: float) -> tuple[np.ndarray, float]:
    """Train by SMO until the worst pair's errors differ by at most tol. Returns (alpha, b).

    The loop is written, and you write its step. The best t is (E_j - E_i) / η, where
    η = K[i, i] + K[j, j] - 2·K[i, j] is above 0 in all our data. Shorten t if α_i or α_j would
    leave the range from 0 to C. Then update both α, and the errors of all the points.
    K has shape (m, m), and y has shape (m,) and holds both -1 and +1. b is minus the mean of
    the worst pair's errors at the end.

    Example: K = [[1, 2], [2, 8]], y = [-1, 1], C = 1, tol = 0.001 starts with E = [1, -1].
    One step of t = 2/5 gives alpha = [0.4, 0.4] and E = [1.4, 1.4], so b = -1.4.
    """
    alpha, errors = np.zeros(len(y)), -y.astype(float)
    for _step in range(MOST_SMO_STEPS):
        i, j = worst_pair(y, alpha, errors, C)
        if errors[j] - errors[i] <= tol:
            break
        raise NotImplementedError
    return alpha, float(-(errors[i] + errors[j]) / 2)


class KernelSVM(Classifier):
    """A soft-margin SVM for two classes, with any kernel, in the style of scikit-learn.

    A search may change kernel, C and tol between fits, so `__init__` only stores them. What is
    learnt goes into attributes whose names end with `_`. Each method earns points of its own.

    Example: with kernel(X, Z) = X @ Z.T and C = 1, fitting X = [[4], [0], [2]] and y = [7, 3, 7]
    gives classes_ = [3, 7], support_vectors_ = [[0], [2]], dual_coef_ = [-0.5, 0.5] and
    intercept_ = -1. Then [[0.5], [3]] has the scores [-0.5, 2] and the labels [3, 7].
    """

    def __init__(self, kernel: Kernel, C: float = 1.0, tol: float = 0.001) -> None:
        self.kernel = kernel
        self.C = C
        self.tol = tol

    def fit(self, X: np.ndarray, y: np.ndarray) -> "KernelSVM":
        """Train on X, with shape (m, n), and y, which holds any two labels. Returns self.

        It forgets any earlier fit, and sets these, where s points have an α above 1e-8:

            classes_           the two labels, sorted. The first stands for -1, the second for +1
            support_vectors_   those s rows of X, in their order. Shape (s, n)
            dual_coef_         their y·α, with y as -1 or +1. Shape (s,)
            intercept_         b
        """
        raise NotImplementedError

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """Each row's score f(x) = Σ y_i α_i kernel(x_i, x) + b. Shape (k,) for k rows."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Each row's label: classes_[1] if its score is above 0, or else classes_[0]."""
        raise NotImplementedError


def tuned_svm(X: np.ndarray, y: np.ndarray) -> Any:
    """A fitted Pipeline that ends with your KernelSVM, as accurate on new rows as you can make it.

    X and y are the training rows of svm_tools.digit_photos(seed): 120 photos, of 48 sensors each.
    Standardise them, and choose C and an RBF kernel's gamma by cross-validation. It is enough to
    try C = 1, 10 and 100 with gamma = 0.001, 0.01 and 0.1, on 3 folds. You have 10 seconds.
    Return the best pipeline, fitted to all the rows, or the fitted GridSearchCV that holds it.

    Accuracy on the held-out photos of a secret seed earns 10 points from 0.9, 6 from 0.85 and
    3 from 0.65. The public check uses seed 0, and gives 2 points from 0.9 and 1 from 0.8.

    Example: X, X_test, y, y_test = digit_photos(0) gives a model whose score(X_test, y_test)
    is above 0.95.
    """
    raise NotImplementedError
