import math

import numpy as np

from grader import mistake


def expit(eta: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-eta))


def logit(mean: np.ndarray) -> np.ndarray:
    return np.log(mean / (1 - mean))


def factorial(y: np.ndarray) -> np.ndarray:
    """Each count's factorial. It is worked out for every family, so y may be negative."""
    return np.array([math.gamma(abs(count) + 1) for count in y])


def pick(
    family: str, gaussian: np.ndarray, bernoulli: np.ndarray, poisson: np.ndarray
) -> np.ndarray:
    return {"gaussian": gaussian, "bernoulli": bernoulli, "poisson": poisson}[family]


def mean_of(eta: np.ndarray, family: str) -> np.ndarray:
    return pick(family, eta, expit(eta), np.exp(eta))


def a(eta: np.ndarray, family: str) -> np.ndarray:
    return pick(family, eta**2 / 2, np.logaddexp(0, eta), np.exp(eta))


def b(y: np.ndarray, family: str) -> np.ndarray:
    return pick(family, np.exp(-(y**2) / 2) / np.sqrt(2 * np.pi), np.ones_like(y), 1 / factorial(y))


def variance_of(eta: np.ndarray, family: str) -> np.ndarray:
    return pick(family, np.ones_like(eta), expit(eta) * expit(-eta), np.exp(eta))


def move(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, family: str, weights_of: str = ""
) -> np.ndarray:
    hessian = (X.T * variance_of(X @ theta, weights_of or family)) @ X
    return np.linalg.solve(hessian, X.T @ (y - mean_of(X @ theta, family)))


def iterate(X: np.ndarray, y: np.ndarray, family: str, steps: int) -> np.ndarray:
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta + move(X, y, theta, family)
    return theta


@mistake("natural_parameter")
def odds_inverted(mean: np.ndarray, family: str) -> np.ndarray:
    """The Bernoulli's odds are upside down. η should be positive when φ is above ½."""
    return pick(family, mean, -logit(mean), np.log(mean))


@mistake("natural_parameter")
def odds_without_log(mean: np.ndarray, family: str) -> np.ndarray:
    """For the Bernoulli these are the odds, which are never negative. η can be any number."""
    return pick(family, mean, mean / (1 - mean), np.log(mean))


@mistake("natural_parameter")
def odds_without_brackets(mean: np.ndarray, family: str) -> np.ndarray:
    """Python divides before it subtracts, so the odds' denominator needs brackets."""
    return pick(family, mean, np.log(mean / 1 - mean), np.log(mean))


@mistake("natural_parameter")
def poisson_sign(mean: np.ndarray, family: str) -> np.ndarray:
    """The Poisson's η has the wrong sign. It should rise with λ."""
    return pick(family, mean, logit(mean), -np.log(mean))


@mistake("mean_from_natural")
def minus_missing(eta: np.ndarray, family: str) -> np.ndarray:
    """Your Bernoulli mean falls as η rises: it is the probability of y = 0."""
    return pick(family, eta, expit(-eta), np.exp(eta))


@mistake("mean_from_natural")
def odds_as_mean(eta: np.ndarray, family: str) -> np.ndarray:
    """For the Bernoulli your result is exp(η), which is the odds. It should be φ."""
    return pick(family, eta, np.exp(eta), np.exp(eta))


@mistake("mean_from_natural")
def poisson_not_inverted(eta: np.ndarray, family: str) -> np.ndarray:
    """For the Poisson you take the logarithm again. This function has to undo it."""
    return pick(family, eta, expit(eta), np.log(eta))


@mistake("log_partition")
def sign_reversed(eta: np.ndarray, family: str) -> np.ndarray:
    """This is -a(η). The minus sign is already in the exponential family's formula."""
    return -a(eta, family)


@mistake("log_partition")
def no_half(eta: np.ndarray, family: str) -> np.ndarray:
    """The Gaussian's value is twice too large: its derivative would be twice the mean."""
    return a(eta, family) * (2 if family == "gaussian" else 1)


@mistake("log_partition")
def constant_counted_twice(eta: np.ndarray, family: str) -> np.ndarray:
    """The Gaussian's √(2π) is already in b(y), so it does not belong in a(η)."""
    return a(eta, family) + (np.log(2 * np.pi) / 2 if family == "gaussian" else 0)


@mistake("log_partition")
def from_the_other_outcome(eta: np.ndarray, family: str) -> np.ndarray:
    """For the Bernoulli this is -ln φ. The probability of y = 0 is 1 - φ."""
    return a(-eta if family == "bernoulli" else eta, family)


@mistake("family_probability")
def no_b(y: np.ndarray, eta: np.ndarray, family: str) -> np.ndarray:
    """The factor b(y) is missing. Only the Bernoulli can do without it."""
    return np.exp(eta * y - a(eta, family))


@mistake("family_probability")
def a_outside(y: np.ndarray, eta: np.ndarray, family: str) -> np.ndarray:
    """You subtract a(η) after taking the exponential. It belongs inside."""
    return b(y, family) * np.exp(eta * y) - a(eta, family)


@mistake("family_probability")
def mean_for_a(y: np.ndarray, eta: np.ndarray, family: str) -> np.ndarray:
    """You subtract the mean in place of a(η). The two are equal only for the Poisson."""
    return b(y, family) * np.exp(eta * y - mean_of(eta, family))


@mistake("family_probability")
def logarithm_returned(y: np.ndarray, eta: np.ndarray, family: str) -> np.ndarray:
    """This is the logarithm of the probability."""
    return np.log(b(y, family)) + eta * y - a(eta, family)


@mistake("glm_newton_step")
def signs_mixed(X: np.ndarray, y: np.ndarray, theta: np.ndarray, family: str) -> np.ndarray:
    """The step goes the wrong way. Are the gradient and the Hessian both those of J?"""
    return theta - move(X, y, theta, family)


@mistake("glm_newton_step")
def gradient_averaged(X: np.ndarray, y: np.ndarray, theta: np.ndarray, family: str) -> np.ndarray:
    """The step is m times too short: the gradient is averaged, but the Hessian is summed."""
    return theta + move(X, y, theta, family) / len(y)


@mistake("glm_newton_step")
def no_variance(X: np.ndarray, y: np.ndarray, theta: np.ndarray, family: str) -> np.ndarray:
    """Your Hessian gives every example the weight 1, which is right only for the Gaussian."""
    return theta + move(X, y, theta, family, weights_of="gaussian")


@mistake("glm_newton_step")
def bernoulli_variance_for_counts(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, family: str
) -> np.ndarray:
    """For the Poisson you use the sigmoid's derivative. Each family has its own variance."""
    return theta + move(X, y, theta, family, weights_of="bernoulli" if family == "poisson" else "")


@mistake("fit_glm")
def one_step(X: np.ndarray, y: np.ndarray, family: str) -> np.ndarray:
    """You take a single step. That is enough only for the Gaussian, whose cost is quadratic."""
    return iterate(X, y, family, 1)


@mistake("fit_glm")
def ten_steps(X: np.ndarray, y: np.ndarray, family: str) -> np.ndarray:
    """Ten steps are not always enough. After an overshoot, a Poisson fit comes back slowly."""
    return iterate(X, y, family, 10)


@mistake("fit_glm")
def family_ignored(X: np.ndarray, y: np.ndarray, family: str) -> np.ndarray:
    """This is least squares, whatever the family."""
    return iterate(X, y, "gaussian", 1)


@mistake("fit_glm")
def least_squares_on_logs(X: np.ndarray, y: np.ndarray, family: str) -> np.ndarray:
    """For counts you fit a line to ln y. It is the logarithm of the mean that is linear."""
    if family == "poisson":
        return iterate(X, np.log(y), "gaussian", 1)
    return iterate(X, y, family, 30)
