from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    theta = np.array(
        [
            rng.choice([-3, -2, -1.5, -1, 1, 1.5, 2, 3]),
            rng.choice([-2, -1, -0.5, -0.4, 0.4, 0.5, 1, 2]),
        ]
    )
    x = rng.choice([-3, -2, -1, 2, 3, 4, 5])
    return {"theta": theta, "x": x} if abs(score(theta, x)) <= 3.5 else None


@number()
def score(theta: np.ndarray, x: float) -> float:
    return theta[0] + theta[1] * x


@mistake(score)
def no_intercept(theta: np.ndarray, x: float) -> float:
    """The intercept θ₀ belongs to the score too."""
    return theta[1] * x


@number(places=3)
def probability(score: float) -> float:
    return 1 / (1 + np.exp(-score))


@mistake(probability)
def minus_missing(score: float) -> float:
    """This is the probability of class 0. Look at the sign in the exponent."""
    return 1 / (1 + np.exp(score))


@mistake(probability)
def only_the_power(score: float) -> float:
    """This is the power alone. It still has to go into the fraction."""
    return np.exp(-score)


@number()
def boundary(theta: np.ndarray) -> float:
    return -theta[0] / theta[1]


@mistake(boundary)
def score_of_a_half(theta: np.ndarray) -> float:
    """Here the score is ½. It is the probability that should be ½."""
    return (0.5 - theta[0]) / theta[1]


@mistake(boundary)
def sign_lost(theta: np.ndarray) -> float:
    """θ₀ changes sign when it crosses the equals sign."""
    return theta[0] / theta[1]


def steps(score: float) -> dict[str, Any]:
    return {"power": np.exp(-score)}
