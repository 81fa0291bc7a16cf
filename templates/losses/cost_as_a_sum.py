from typing import Any

import numpy as np

from grader import mistake, number, vector


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    theta = np.array([rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5]), rng.choice([-1, -0.5, 0.5, 1])])
    x = np.sort(rng.choice(np.arange(-3, 5), size=3, replace=False))
    y = rng.permutation([1, -1, rng.choice([1, -1])])
    margins = y * scores(theta, x)
    # A wrong hinge formula shows only with examples on both sides of the edge.
    if not (margins.max() > 1 and margins.min() < 0 and np.abs(margins).max() <= 3):
        return None
    return {"theta": theta, "x": x, "y": y}


@vector()
def scores(theta: np.ndarray, x: np.ndarray) -> np.ndarray:
    return theta[0] + theta[1] * x


@mistake(scores)
def no_intercept(theta: np.ndarray, x: np.ndarray) -> np.ndarray:
    """The intercept θ₀ is missing from every score."""
    return theta[1] * x


@number()
def squared_cost(y: np.ndarray, scores: np.ndarray) -> float:
    return np.sum((y - scores) ** 2) / 2


@mistake(squared_cost)
def squared_averaged(squared_cost: float) -> float:
    """This is the mean of the losses. The cost is their sum."""
    return squared_cost / 3


@mistake(squared_cost)
def no_half(squared_cost: float) -> float:
    """The factor ½ is missing."""
    return 2 * squared_cost


@number()
def hinge_cost(y: np.ndarray, scores: np.ndarray) -> float:
    return np.maximum(0, 1 - y * scores).sum()


@mistake(hinge_cost)
def hinge_averaged(hinge_cost: float) -> float:
    """This is the mean of the losses. The cost is their sum."""
    return hinge_cost / 3


@mistake(hinge_cost)
def goes_negative(y: np.ndarray, scores: np.ndarray) -> float:
    """One of your losses is negative. The hinge stops at 0."""
    return np.sum(1 - y * scores)


@number(places=2)
def logistic_cost(y: np.ndarray, scores: np.ndarray) -> float:
    return np.log1p(np.exp(-y * scores)).sum()


@mistake(logistic_cost)
def logistic_averaged(logistic_cost: float) -> float:
    """This is the mean of the losses. The cost is their sum."""
    return logistic_cost / 3


@mistake(logistic_cost)
def label_ignored(scores: np.ndarray) -> float:
    """You left the labels out. For y = -1 the exponent's sign turns around."""
    return np.log1p(np.exp(-scores)).sum()


def steps(y: np.ndarray, scores: np.ndarray) -> dict[str, Any]:
    return {
        "squares": (y - scores) ** 2 / 2,
        "margins": y * scores,
        "hinges": np.maximum(0, 1 - y * scores),
        "logs": np.log1p(np.exp(-y * scores)),
    }
