from typing import Any

import numpy as np

from grader import mistake, vector

from .. import plane


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # These x and rates keep the step stable: it always lowers the cost.
    return {
        "x": np.sort(rng.choice([-2, -1, 0, 1, 2, 3], size=3, replace=False)),
        "y": rng.integers(-2, 6, size=3),
        "theta": rng.choice([-2, -1, 1, 2], size=2),
        "rate": rng.choice([0.02, 0.05, 0.1]),
    }


@vector()
def errors(x: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return theta[0] + theta[1] * x - y


@mistake(errors)
def target_minus_prediction(errors: np.ndarray) -> np.ndarray:
    """You subtracted the other way round. Here an error is the prediction minus the target."""
    return -errors


@mistake(errors)
def predictions(y: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """These are the predictions. The targets have still to be taken away."""
    return errors + y


@vector()
def gradient(x: np.ndarray, errors: np.ndarray) -> np.ndarray:
    return np.array([errors.sum(), errors @ x])


@mistake(gradient)
def averaged(gradient: np.ndarray) -> np.ndarray:
    """You divided by the number of examples. This cost is a sum, not a mean."""
    return gradient / 3


@mistake(gradient)
def doubled(gradient: np.ndarray) -> np.ndarray:
    """This is twice the gradient. The ½ cancels the 2 from the square."""
    return 2 * gradient


@mistake(gradient)
def mean_squared_error(gradient: np.ndarray) -> np.ndarray:
    """This is the gradient of the mean squared error. This cost is half the sum."""
    return 2 * gradient / 3


@mistake(gradient)
def downhill(gradient: np.ndarray) -> np.ndarray:
    """The signs are reversed. A gradient points uphill; the minus comes in the step."""
    return -gradient


@vector()
def stepped(theta: np.ndarray, rate: float, gradient: np.ndarray) -> np.ndarray:
    return theta - rate * gradient


@mistake(stepped)
def uphill(theta: np.ndarray, rate: float, gradient: np.ndarray) -> np.ndarray:
    """You stepped along the gradient, where the cost rises."""
    return theta + rate * gradient


@mistake(stepped)
def no_rate(theta: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """You left out the learning rate."""
    return theta - gradient


@mistake(stepped)
def only_the_change(rate: float, gradient: np.ndarray) -> np.ndarray:
    """This is how far θ moves, not where it ends up."""
    return -rate * gradient


def figure(
    ax: plane.Axes,
    solved: bool,
    x: np.ndarray,
    y: np.ndarray,
    theta: np.ndarray,
    stepped: np.ndarray,
) -> None:
    ends = np.array([x[0] - 1, x[-1] + 1])
    ax.plot(x, y, "o", color=plane.INK)
    ax.plot(ends, theta[0] + theta[1] * ends, "--", color=plane.INK, linewidth=1, label="θ")
    if solved:
        ax.plot(ends, stepped[0] + stepped[1] * ends, color=plane.BLUE, label="θ − α∇J")
    ax.set(xlabel="x", ylabel="y")
    plane.ticks(ax, range(ends[0], ends[1] + 1))
    ax.legend()
