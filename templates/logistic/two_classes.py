from typing import Any

import numpy as np

from grader import mistake, number, vector


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    Theta = rng.choice([-2, -1, -0.5, 0.5, 1, 1.5, 2], size=(2, 2))
    x = rng.choice([-2, -1, 1, 2, 3], size=2, replace=False)
    return {"Theta": Theta, "x": x} if 0 < abs(weights(Theta) @ x) <= 3 else None


@vector()
def scores(Theta: np.ndarray, x: np.ndarray) -> np.ndarray:
    return Theta @ x


@number(places=3)
def probability(scores: np.ndarray) -> float:
    return np.exp(scores[1]) / np.exp(scores).sum()


@mistake(probability)
def other_class(probability: float) -> float:
    """This is the probability of class 0."""
    return 1 - probability


@mistake(probability)
def sigmoid_of_one_score(scores: np.ndarray) -> float:
    """This is the sigmoid of class 1's score alone. Class 0's score counts too."""
    return 1 / (1 + np.exp(-scores[1]))


@mistake(probability)
def no_exponential(scores: np.ndarray) -> float:
    """You divided the score by the sum of the scores, without taking powers of e first."""
    return scores[1] / scores.sum()


@vector()
def weights(Theta: np.ndarray) -> np.ndarray:
    return Theta[1] - Theta[0]


@mistake(weights)
def wrong_way_round(Theta: np.ndarray) -> np.ndarray:
    """With these weights the sigmoid gives the probability of class 0."""
    return Theta[0] - Theta[1]


@mistake(weights)
def class_zero_dropped(Theta: np.ndarray) -> np.ndarray:
    """Class 1's own weights will do only when class 0's are all 0."""
    return Theta[1]
