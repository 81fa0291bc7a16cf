"""Gaussian discriminant analysis (GDA)

A discriminative model, such as logistic regression, learns P(y | x) directly. A generative
model estimates each class's distribution P(x | y), and gets P(y | x) from Bayes' rule.
GDA is the generative model in which each class is a Gaussian cloud:

    P(y = 1) = φ        x | y = 0  ~  N(μ0, Σ)        x | y = 1  ~  N(μ1, Σ)

Each class has its own mean, but the two share ONE covariance matrix Σ. So the log of
P(x | y = j) is -½ (x - μj)ᵀ Σ⁻¹ (x - μj) plus a constant, and when one class's log is taken
from the other's, the terms that are quadratic in x cancel. The boundary is therefore straight,
and the posterior is a sigmoid of a linear score. GDA is a special case of the logistic model,
with weights that come from means and a covariance, and need no iteration.

Each row of X is one point: X has shape (m, n) for m points with n features, and holds floats.
y has shape (m,) and holds the integers 0 and 1. Both classes occur, but one may have a single
point. `means` has shape (2, n): row 0 is μ0 and row 1 is μ1. Logarithms are natural.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/gda.py
"""

import numpy as np


def class_prior(y: np.ndarray) -> float:
    """φ, the share of the points that are in class 1. Returns one number.

    Example: y = [0, 1, 0, 1, 0] gives 0.4.
    """
    raise NotImplementedError


def class_means(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The mean point of each class. Returns shape (2, n), with class 0 in row 0.

    Example: X = [[0, 0], [4, 4], [2, 0], [6, 8], [1, 3]], y = [0, 1, 0, 1, 0] gives
    [[1, 1], [5, 6]]: class 0 has three points that add up to (3, 3), and class 1 has two.
    """
    raise NotImplementedError


def shared_covariance(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The maximum-likelihood Σ: the mean, over all m points, of the outer product d dᵀ.

    Here d is the point minus the mean of its OWN class. Divide by m, not by m - 1 or m - 2.
    Returns shape (n, n).

    Example: the X and y of `class_means` give [[0.8, 0.8], [0.8, 2.8]]. The five d are (-1, -1),
    (-1, -2), (1, -1), (1, 2) and (0, 2), and their outer products add up to [[4, 4], [4, 14]].
    """
    raise NotImplementedError


def gda_boundary(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The θ = [b, w1, ..., wn] for which w·x + b is the log odds, ln(P(y=1 | x) / P(y=0 | x)).

    The weights solve Σw = μ1 - μ0. At the midpoint of the two means both clouds are equally
    dense, so the score there is the log odds of the prior alone, ln(φ / (1 - φ)). That fixes b.
    0 < phi < 1, and covariance is Σ, which has an inverse. Returns shape (n + 1,), b FIRST.

    Example: phi = 0.75, means = [[1, 0], [5, 1]], covariance = [[2, 1], [1, 1]] gives about
    [-6.901, 3, -2], since Σ·(3, -2) = (4, 1), and 3·3 - 2·0.5 + b = ln 3 at the midpoint (3, 0.5).
    """
    raise NotImplementedError


def gda_posterior(
    X: np.ndarray, phi: float, means: np.ndarray, covariance: np.ndarray
) -> np.ndarray:
    """P(y = 1 | x) for every row of X, under the model that phi, means and covariance describe.

    Returns shape (m,). A point may be so far from both means that both densities round to 0,
    so work from its log odds, which are always between -50 and 50 here.

    Example: with the model of `gda_boundary`, X = [[3, 0.5], [2, 0]] gives about [0.75, 0.289].
    The log odds are ln 3 and -0.901, and 1 / (1 + e^0.901) = 0.289.
    """
    raise NotImplementedError
