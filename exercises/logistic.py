"""Logistic regression and softmax

A score z = θ·x can be any number. Logistic regression turns it into the probability of class 1
with the sigmoid, g(z) = 1/(1 + e^(-z)). The score 0 gives ½, so the boundary between the
classes is the line or plane θ·x = 0.

With K classes, each class k has its own weights θk and its own score zk = θk·x. Softmax makes
the scores positive and scales them to add up to 1:

    P(class k) = e^zk / (e^z0 + e^z1 + ... )

Only the differences between the scores matter. Two classes have just one difference, so
logistic regression is the special case of softmax regression with K = 2.

X has shape (m, n), one example a row, and already holds any column of ones: add none.
Classes are numbered from 0. Every array is a numpy array of floats.
In every function a score may be as large as ±1000, and e^z overflows a float above z = 709.
A numpy warning about overflow costs nothing, but NaN or an exception does.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/logistic.py
"""

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    """g(z) = 1/(1 + e^(-z)) for every entry of z.

    z has shape (m,), with entries up to ±1000. Returns shape (m,).

    Example: z = [0, 2, -1000] gives [0.5, 0.8808, 0].
    """
    raise NotImplementedError


def logistic_probabilities(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Both classes' probabilities for every row of X, as scikit-learn's predict_proba gives them.

    theta has shape (n,). Returns shape (m, 2): column 0 is class 0, and column 1 is class 1.

    Example: X = [[1, 3], [1, 0], [1, 1]], theta = [-1, 1] has the scores 2, -1 and 0, and gives
    [[0.1192, 0.8808], [0.7311, 0.2689], [0.5, 0.5]].
    """
    raise NotImplementedError


def logistic_labels(X: np.ndarray, theta: np.ndarray, threshold: float) -> np.ndarray:
    """The label 1 for every row whose probability of class 1 is at least threshold, otherwise 0.

    theta has shape (n,), and threshold is strictly between 0 and 1. Returns shape (m,).

    Example: X = [[1, 3], [1, 0], [1, 1]], theta = [-1, 1], threshold = 0.4 gives [1, 0, 1],
    since the probabilities of class 1 are 0.8808, 0.2689 and 0.5.
    """
    raise NotImplementedError


def softmax(scores: np.ndarray) -> np.ndarray:
    """The softmax of every row of scores. Each row of the result adds up to 1.

    scores has shape (m, K): a row for each example, a column for each class. Returns shape (m, K).
    One row may be near +1000 and the next near -1000, where e^z rounds to 0.

    Example: scores = [[0, 1, 2], [1002, 1000, 1001]] gives
    [[0.0900, 0.2447, 0.6652], [0.6652, 0.0900, 0.2447]]. For the first, 1 + e + e² = 11.1073.
    """
    raise NotImplementedError


def softmax_probabilities(X: np.ndarray, Theta: np.ndarray) -> np.ndarray:
    """Every class's probability for every row of X, under softmax regression.

    Theta has shape (K, n): row k holds the weights of class k. Returns shape (m, K).

    Example: X = [[1, 2]], Theta = [[2, -1], [1, 0], [0, 1]] has the scores 0, 1 and 2, and gives
    [[0.0900, 0.2447, 0.6652]].
    """
    raise NotImplementedError


def logistic_from_softmax(Theta: np.ndarray) -> np.ndarray:
    """The theta for which logistic regression gives the same probabilities as this softmax.

    Theta has shape (2, n), with the weights of class 0 in row 0. Returns shape (n,).
    On paper, rewrite softmax's P(class 1) until it looks like the sigmoid of something.

    Example: Theta = [[2, -1], [1, 3]] gives [-1, 4]. At x = [1, 0], softmax of the scores 2 and 1
    gives class 1 the probability 0.2689, and so does g(-1).
    """
    raise NotImplementedError
