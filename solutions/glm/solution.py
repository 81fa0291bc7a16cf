"""Generalised linear models: three regressions in one.

The Gaussian, Bernoulli and Poisson distributions all belong to the exponential family:

    p(y; η) = b(y) · exp(η·T(y) - a(η)),   with T(y) = y for these three

η is the natural parameter, and a(η) is whatever makes the probabilities add up to 1.
A generalised linear model (GLM) rests on three assumptions: y given x follows such a
distribution; the prediction is its mean; and η = θ·x. Choosing the distribution chooses the model.

    family        y              mean   η              b(y)              model
    "gaussian"    any number     μ      μ              e^(-y²/2)/√(2π)   linear regression
    "bernoulli"   0 or 1         φ      ln(φ/(1-φ))    1                 logistic regression
    "poisson"     0, 1, 2, ...   λ      ln λ           1/y!              Poisson regression

The Gaussian here has variance 1: that is what makes η equal to μ. Logarithms are natural.

family is always one of those three strings. Every array is a numpy array of floats, counts
included, and every η that you are given is within ±30. X has shape (m, n), one example a row,
and already holds any column of ones: add none.
"""

import math

import numpy as np


def natural_parameter(mean: np.ndarray, family: str) -> np.ndarray:
    """The natural parameter η for each mean: μ, φ or λ, according to the family.

    mean has shape (m,), with 0 < φ < 1 and λ > 0. Returns shape (m,).

    Example: mean = [0.8, 0.5], family = "bernoulli" gives [1.3863, 0], since ln(0.8/0.2) = ln 4.
    """
    if family == "gaussian":
        return mean
    if family == "bernoulli":
        return np.log(mean / (1 - mean))
    return np.log(mean)


def mean_from_natural(eta: np.ndarray, family: str) -> np.ndarray:
    """The mean for each η: the inverse of natural_parameter, and the model's prediction.

    Solve each row of the table for the mean. You have met the Bernoulli's answer before.
    eta has shape (m,). Returns shape (m,).

    Example: eta = [2, -1] gives [0.8808, 0.2689] for "bernoulli", [7.3891, 0.3679] for "poisson".
    """
    if family == "gaussian":
        return eta
    if family == "bernoulli":
        return 1 / (1 + np.exp(-eta))
    return np.exp(eta)


def log_partition(eta: np.ndarray, family: str) -> np.ndarray:
    """a(η) for each η, with b(y) as in the table.

    At y = 0 the term η·y vanishes, so p(0) = b(0) · e^(-a(η)). And you know p(0): it is
    e^(-μ²/2)/√(2π), 1 - φ, or e^(-λ). As a check, the derivative of a(η) is the mean.
    eta has shape (m,). Returns shape (m,).

    Example: eta = [2, -1], family = "bernoulli" gives [2.1269, 0.3133].
    For the first, φ = 0.8808 and -ln(1 - φ) = 2.1269.
    """
    if family == "gaussian":
        return eta**2 / 2
    if family == "bernoulli":
        return np.logaddexp(0, eta)
    return np.exp(eta)


def family_probability(y: np.ndarray, eta: np.ndarray, family: str) -> np.ndarray:
    """p(y; η) for each pair of y and η: a probability, or for the Gaussian a density.

    y and eta have shape (m,), and no count is above 20. Returns shape (m,).
    `math.factorial` takes one int, so convert each count, as in `math.factorial(int(count))`.

    Example: y = [3, 0], eta = [1, 0], family = "poisson" gives [0.2209, 0.3679].
    For the first, b(3) = 1/6 and exp(1·3 - 2.7183) = 1.3254.
    """
    if family == "gaussian":
        b = np.exp(-(y**2) / 2) / np.sqrt(2 * np.pi)
    elif family == "bernoulli":
        b = np.ones_like(y)
    else:
        b = np.array([1 / math.factorial(int(count)) for count in y])
    return b * np.exp(eta * y - log_partition(eta, family))


def glm_newton_step(X: np.ndarray, y: np.ndarray, theta: np.ndarray, family: str) -> np.ndarray:
    """θ after one full Newton step on the cost J(θ) = -Σ ln p(y; θ·x).

    In every family, each example adds (mean - y)·x to the gradient, and v·x xᵀ to the Hessian.
    v is the derivative of the mean with respect to η, which is also the variance of y.
    y has shape (m,), theta has shape (n,), and the Hessian is invertible. Returns shape (n,).

    Example: X = [[1, 0], [1, 0], [1, 1], [1, 1]], y = [1, 3, 2, 4], theta = [0, 1],
    family = "poisson" gives [1, 0.1036]. The means, and the variances, are 1, 1, e and e.
    """
    mean = mean_from_natural(X @ theta, family)
    if family == "gaussian":
        variance = np.ones_like(mean)
    elif family == "bernoulli":
        variance = mean * (1 - mean)
    else:
        variance = mean
    return theta - np.linalg.solve((X.T * variance) @ X, X.T @ (mean - y))


def fit_glm(X: np.ndarray, y: np.ndarray, family: str) -> np.ndarray:
    """The θ that minimises J, with no penalty, to three decimal places. Any method will do.

    One loop gives linear, logistic and Poisson regression. On all the data that you are given
    there is exactly one minimum, and 30 full Newton steps from θ = 0 reach it. Returns shape (n,).

    Example: X = [[1, 0], [1, 0], [1, 1], [1, 1]], y = [1, 3, 2, 4] gives [2, 1] for "gaussian"
    and [0.6931, 0.4055] for "poisson". Both predict the two groups' means, 2 and 3.
    """
    theta = np.zeros(X.shape[1])
    # The Gaussian needs one step: that step is the normal equation.
    for _ in range(30):
        theta = glm_newton_step(X, y, theta, family)
    return theta
