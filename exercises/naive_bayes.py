"""Bayes' rule and naive Bayes

A generative classifier knows each class's prior P(y) and its likelihood P(x | y). Their product
is the joint probability P(x, y), and Bayes' rule says that the posterior P(y | x) is that
class's share of all the joints.

With n features that are each 0 or 1, a class would need a likelihood for each of 2^n rows.
Naive Bayes assumes that, GIVEN THE CLASS, the features are independent:

    P(x | y) = P(x1 | y) · P(x2 | y) · ... · P(xn | y)

Then n numbers a class are enough. The assumption is rarely true. The classifier often works
anyway, but features that say the same thing are counted twice, which can spoil not only the
probabilities but also their order, and so the prediction.

Each row of X is one example: X has shape (m, n) and holds floats. There are K >= 2 classes,
numbered from 0. `priors` has shape (K,), is positive and adds up to 1. Logarithms are natural.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/naive_bayes.py
"""

import numpy as np


def bayes_rule(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """The posterior of every class, for one observation x.

    likelihoods[k] is P(x | y = k). They have shape (K,), need not add up to 1, and may be tiny,
    but are never all 0. So add no guard against dividing by 0: even 1e-15 would swamp them.
    Returns shape (K,), which does add up to 1.

    Example: priors = [0.9, 0.1], likelihoods = [0.2, 0.6] gives [0.75, 0.25],
    since the joints are 0.18 and 0.06, out of 0.24 in all.
    """
    raise NotImplementedError


def fit_naive_bayes(
    X: np.ndarray, y: np.ndarray, smoothing: float
) -> tuple[np.ndarray, np.ndarray]:
    """The pair (priors, probabilities) of a Bernoulli naive Bayes model.

    Every entry of X is 0 or 1. y has shape (m,) and holds the integers 0 to K - 1, each at least
    once. priors[k] is the share of the examples that are in class k, with no smoothing.
    probabilities has shape (K, n), and entry [k, j] estimates P(xj = 1 | y = k). It is the share
    of class k that has feature j, after adding `smoothing` imaginary examples that have the
    feature and as many that lack it. smoothing >= 0, and need not be whole.

    Example: X = [[1, 1, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1], [1, 1, 0]], y = [1, 0, 1, 0, 1],
    smoothing = 1 gives ([0.4, 0.6], [[0.25, 0.5, 0.5], [0.8, 0.6, 0.2]]). All three examples of
    class 1 have the first feature, so its entry is (3 + 1) / (3 + 2).
    """
    raise NotImplementedError


def bernoulli_log_joint(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """ln P(x, y = k) for every row x of X and every class k. Returns shape (m, K).

    Every entry of X is 0 or 1, and probabilities, of shape (K, n), is strictly between 0 and 1.
    A feature that is absent is evidence too: its factor is 1 - p where a present one's is p.
    There may be hundreds of features, whose product would round to 0. Their logs will not.

    Example: X = [[1, 0, 0]] with the model of `fit_naive_bayes` gives about [[-3.689, -1.873]],
    the logs of 0.4 · 0.25·0.5·0.5 = 0.025 and 0.6 · 0.8·0.4·0.8 = 0.1536.
    """
    raise NotImplementedError


def naive_bayes_posteriors(
    X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray
) -> np.ndarray:
    """P(y = k | x) for every row of X and every class. Returns shape (m, K); rows add up to 1.

    The arguments are those of `bernoulli_log_joint`. A log joint may be below -1000, where e to
    that power rounds to 0, and two rows, or two classes, may be over 1000 apart.
    Multiplying all of one row's joints by the same number does not change their shares.

    Example: the example of `bernoulli_log_joint` gives about [[0.14, 0.86]],
    since 0.025 / (0.025 + 0.1536) = 0.14.
    """
    raise NotImplementedError


def gaussian_log_joint(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """The log joints when the features are real numbers, each Gaussian within each class.

    A feature with mean μ and VARIANCE v has the density exp(-(x - μ)² / (2v)) / √(2πv), which
    may round to 0 far from μ. If the classes share their variances, this model is the special
    case of GDA in which Σ is diagonal.
    means and variances have shape (K, n), and every variance is positive. Returns shape (m, K).

    Example: X = [[3]], priors = [0.2, 0.8], means = [[1], [3]], variances = [[4], [9]] gives
    about [[-3.722, -2.241]]. The first is ln 0.2 - 2² / (2·4) - ½ ln(2π·4).
    """
    raise NotImplementedError
