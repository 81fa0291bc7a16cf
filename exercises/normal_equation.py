"""Linear regression and the normal equation

Linear regression predicts h(x) = θ0 + θ1·x1 + ... + θn·xn. Least squares picks the θ that
makes the sum of the squared residuals, y - h(x), as small as it can be.

Put a column of ones in front of the data, and call the result A, the design matrix. The
intercept θ0 is then a weight like any other, and the predictions are Aθ. At the best θ the
residuals are at right angles to every column of A, so Aᵀ(y - Aθ) = 0. Rearranged, that is the
normal equation:

    AᵀA θ = Aᵀy

It is a linear system, so no iteration is needed. Linear regression is the special case of a
generalised linear model in which y is Gaussian; its sibling, logistic regression, has no such
closed form.

Each row of X is one point: X has shape (m, n) for m points with n features, and it comes
WITHOUT the column of ones. θ has n + 1 entries, with the intercept FIRST.
Every array is a numpy array of floats. `predict_linear` is the easier place to start.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/normal_equation.py
"""

import numpy as np


def fit_normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The least-squares θ = [intercept, weight of feature 1, ..., weight of feature n].

    X has shape (m, n) and y has shape (m,). Returns shape (n + 1,).
    There is always exactly one answer: no column of A is a combination of the others.

    Example: X = [[0], [1], [3]], y = [3, 0, 8] gives [1, 2], the line 1 + 2x.
    Here AᵀA = [[3, 4], [4, 10]] and Aᵀy = [11, 24], and indeed 3·1 + 4·2 = 11, 4·1 + 10·2 = 24.
    """
    raise NotImplementedError


def predict_linear(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The prediction h(x) for every row of X.

    X has shape (m, n), and theta has shape (n + 1,), intercept first. Returns shape (m,).

    Example: X = [[1, 2], [0, -1]], theta = [5, 3, -2] gives [4, 7],
    since 5 + 3·1 - 2·2 = 4 and 5 + 3·0 - 2·(-1) = 7.
    """
    raise NotImplementedError
