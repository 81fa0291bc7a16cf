"""Losses: one score, four models

Linear regression, logistic regression and the SVM all give an example x the score z = θ·x.
They differ in the loss, which says how wrong z is when the truth is y. A model is fitted by
making its cost J(θ) small: the sum, not the mean, of the losses of all the examples.

    loss            formula                       y            model
    squared         ½(y - z)²                     any number   linear regression
    logistic        ln(1 + e^(-yz))               -1 or +1     logistic regression
    hinge           max(0, 1 - yz)                -1 or +1     SVM
    cross-entropy   -[y ln p + (1-y) ln(1-p)]     0 or 1       neural network

Cross-entropy takes a probability p, not a score. With p = 1/(1 + e^(-z)) it is the logistic
loss under another name, so logistic regression is a neural network with a single unit.

Logarithms are natural. Every array is a numpy array of floats.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/losses.py
"""

import numpy as np


def squared_loss(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The loss ½(y - z)² of each example, where z is its score.

    y and scores have shape (m,). Returns shape (m,).

    Example: y = [3, -1], scores = [0, -0.5] gives [4.5, 0.125], since ½·3² = 4.5.
    """
    raise NotImplementedError


def logistic_loss(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The loss ln(1 + e^(-yz)) of each example, for labels -1 and +1.

    y and scores have shape (m,). Returns shape (m,).
    A score may be as large as ±1000. e^1000 overflows a float, yet ln(1 + e^1000) is just 1000.

    Example: y = [1, -1], scores = [0.5, 2] gives [0.4741, 2.1269].
    The second example is on the wrong side: yz = -2, and ln(1 + e²) = 2.1269.
    """
    raise NotImplementedError


def cross_entropy(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """The loss -[y ln p + (1-y) ln(1-p)] of each example, for labels 0 and 1.

    p is the predicted probability of class 1. y and p have shape (m,). Returns shape (m,).
    A prediction may be certain and right (p = 0 with y = 0, or p = 1 with y = 1): its loss is 0.
    It is never certain and wrong, but may give the true class as little as 0.00002. So if you
    guard against ln 0 by adding or clipping, use 1e-6 or less: more would change that loss.

    Example: y = [1, 0], p = [0.8, 0.9] gives [0.2231, 2.3026], which are -ln 0.8 and -ln 0.1.
    """
    raise NotImplementedError


def cross_entropy_from_scores(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The cross-entropy of each example when p = 1/(1 + e^(-z)), for labels 0 and 1.

    y and scores have shape (m,). Returns shape (m,).
    A score may be as large as ±1000, on either side. There p rounds to exactly 0 or 1, and the
    loss cannot be recovered from it. Simplify on paper first: you have met the result already.

    Example: y = [1, 0], scores = [0.5, 2] gives [0.4741, 2.1269].
    For the first, p = 0.6225 and -ln 0.6225 = 0.4741.
    """
    raise NotImplementedError


def total_cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray, loss: str) -> float:
    """The cost J(θ): the sum of one loss over all the examples, with scores z = θ·x.

    X has shape (m, n), one example a row, and already holds any column of ones.
    y has shape (m,) and theta has shape (n,). Returns one number.
    loss is "squared", "logistic", "hinge" or "cross_entropy", and y holds that loss's labels.
    For "cross_entropy", p = 1/(1 + e^(-z)). A score may be as large as ±1000.

    Example: X = [[1, 1], [1, 2], [1, -3]], y = [1, -1, 1], theta = [1, -0.5], loss = "hinge"
    gives 1.5. The scores are 0.5, 0 and 2.5, and their losses are 0.5, 1 and 0.
    """
    raise NotImplementedError
