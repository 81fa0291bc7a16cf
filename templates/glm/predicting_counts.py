import math
from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    theta = np.array(
        [
            rng.choice([-1, -0.5, -0.2, 0.2, 0.5, 1, 1.5, 2]),
            rng.choice([-0.4, -0.3, -0.2, 0.2, 0.3, 0.4, 0.5]),
        ]
    )
    x = int(rng.integers(2, 7))
    if not 0.15 < eta(theta, x) < 1.65:
        return None
    return {"theta": theta, "x": x, "count": rng.integers(2, 5)}


@number()
def eta(theta: np.ndarray, x: float) -> float:
    return theta[0] + theta[1] * x


@mistake(eta)
def no_intercept(theta: np.ndarray, x: float) -> float:
    """The intercept θ₀ belongs to η too."""
    return theta[1] * x


@number(places=3)
def prediction(eta: float) -> float:
    return np.exp(eta)


@mistake(prediction)
def as_linear_regression(eta: float) -> float:
    """The mean equals η only for the Gaussian, which gives linear regression."""
    return eta


@mistake(prediction)
def as_logistic_regression(eta: float) -> float:
    """The sigmoid is the Bernoulli's mean, which gives logistic regression."""
    return 1 / (1 + np.exp(-eta))


@number(places=3)
def probability(prediction: float, count: int) -> float:
    return prediction**count * np.exp(-prediction) / math.factorial(count)


@mistake(probability)
def no_factorial(probability: float, count: int) -> float:
    """You did not divide by the factorial of y."""
    return probability * math.factorial(count)


@mistake(probability)
def eta_as_the_mean(eta: float, count: int) -> float:
    """You put η in place of λ. The formula takes the mean."""
    return probability(eta, count)


@number(places=3)
def factor(theta: np.ndarray) -> float:
    return np.exp(theta[1])


@mistake(factor)
def the_weight_itself(theta: np.ndarray) -> float:
    """This is what is added to η. The prediction is not η itself."""
    return theta[1]


@mistake(factor)
def one_plus_the_weight(theta: np.ndarray) -> float:
    """1 + θ₁ only approximates the factor, and only for a small θ₁."""
    return 1 + theta[1]


def steps(prediction: float, count: int) -> dict[str, Any]:
    return {
        "power": prediction**count,
        "decay": np.exp(-prediction),
        "divisor": math.factorial(count),
    }
