from typing import Any

import numpy as np

from grader import mistake, vector


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "x": np.sort(rng.choice([-2, -1, 1, 2, 3], size=4, replace=False)),
        "y": rng.integers(-2, 6, size=4),
        "theta": rng.choice([-1, 1, 2], size=2),
        "rate": rng.choice([0.1, 0.2]),
        "rows": rng.choice(4, size=2, replace=False),
    }


def slope(x: np.ndarray, y: np.ndarray, theta: np.ndarray, rows: Any) -> np.ndarray:
    """The gradient summed over these rows."""
    errors = theta[0] + theta[1] * x[rows] - y[rows]
    return np.array([np.sum(errors), np.sum(errors * x[rows])])


@vector()
def first(
    x: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, rows: np.ndarray
) -> np.ndarray:
    return theta - rate * slope(x, y, theta, rows[0])


@mistake(first)
def uphill(theta: np.ndarray, first: np.ndarray) -> np.ndarray:
    """You stepped along the gradient, where the loss rises."""
    return 2 * theta - first


@mistake(first)
def every_example(x: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """This is a batch step. A stochastic step uses one example."""
    return theta - rate * slope(x, y, theta, np.arange(4))


@vector()
def second(
    x: np.ndarray, y: np.ndarray, first: np.ndarray, rate: float, rows: np.ndarray
) -> np.ndarray:
    return first - rate * slope(x, y, first, rows[1])


@mistake(second)
def stale_error(
    x: np.ndarray,
    y: np.ndarray,
    theta: np.ndarray,
    first: np.ndarray,
    rate: float,
    rows: np.ndarray,
) -> np.ndarray:
    """You worked the second error from the starting θ. It has moved since."""
    return first - rate * slope(x, y, theta, rows[1])


@mistake(second)
def started_again(
    x: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, rows: np.ndarray
) -> np.ndarray:
    """You went back to the starting θ. The second step begins where the first ended."""
    return theta - rate * slope(x, y, theta, rows[1])


@vector()
def together(
    x: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, rows: np.ndarray
) -> np.ndarray:
    return theta - rate * slope(x, y, theta, rows)


@mistake(together)
def averaged(theta: np.ndarray, together: np.ndarray) -> np.ndarray:
    """You averaged the two gradients. Here a mini-batch sums them."""
    return (theta + together) / 2


@mistake(together)
def one_after_the_other(
    x: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, rows: np.ndarray
) -> np.ndarray:
    """These are two stochastic steps. In a mini-batch both errors come from the same θ."""
    return second(x, y, first(x, y, theta, rate, rows), rate, rows)


def steps(
    x: np.ndarray, y: np.ndarray, theta: np.ndarray, first: np.ndarray, rows: np.ndarray
) -> dict[str, Any]:
    return {
        "g1": slope(x, y, theta, rows[0]),
        "g2": slope(x, y, first, rows[1]),
        "g2_at_start": slope(x, y, theta, rows[1]),
    }
