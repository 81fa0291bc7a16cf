from typing import Any

import numpy as np

from grader import mistake, vector


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    x, y = np.sort(rng.choice(np.arange(-3, 6), size=4, replace=False)), rng.integers(0, 2, size=4)
    # The labels change twice or more along x, so no threshold separates them and J has a minimum.
    return {"x": x, "y": y} if np.count_nonzero(np.diff(y)) >= 2 and x.sum() else None


@vector()
def gradient(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([np.sum(0.5 - y), (0.5 - y) @ x])


@mistake(gradient)
def of_the_likelihood(gradient: np.ndarray) -> np.ndarray:
    """This is the gradient of the log-likelihood. The cost J is its negative."""
    return -gradient


@mistake(gradient)
def averaged(gradient: np.ndarray) -> np.ndarray:
    """You divided by the number of examples. This cost is a sum, not a mean."""
    return gradient / 4


@mistake(gradient)
def score_as_probability(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You took p to be 0. It is the score that is 0, and p is its sigmoid."""
    return -np.array([y.sum(), y @ x])


@vector()
def hessian(x: np.ndarray) -> np.ndarray:
    return np.array([len(x), x.sum(), x @ x]) / 4


@mistake(hessian)
def no_weights(hessian: np.ndarray) -> np.ndarray:
    """This is the Hessian of least squares. Here each example has the weight p(1 - p)."""
    return 4 * hessian


@mistake(hessian)
def weighted_by_p(hessian: np.ndarray) -> np.ndarray:
    """You weighted each example by p alone, without the factor 1 - p."""
    return 2 * hessian


@mistake(hessian)
def negative(hessian: np.ndarray) -> np.ndarray:
    """This is the Hessian of the log-likelihood. The cost J curves the other way."""
    return -hessian


@vector(places=3)
def stepped(gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    a, b, d = hessian
    return -np.array([[d, -b], [-b, a]]) @ gradient / (a * d - b * b)


@mistake(stepped)
def signs_mixed(stepped: np.ndarray) -> np.ndarray:
    """The step goes the wrong way: the Hessian's inverse times the gradient is subtracted."""
    return -stepped


@mistake(stepped)
def not_inverted(gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """You multiplied by the Hessian, not by its inverse."""
    return -np.array([hessian[:2], hessian[1:]]) @ gradient


@mistake(stepped)
def diagonal_only(gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """You divided by the Hessian's diagonal. The inverse needs the other entries too."""
    return -gradient / hessian[::2]


def steps(y: np.ndarray, hessian: np.ndarray) -> dict[str, Any]:
    a, b, d = hessian
    return {"errors": 0.5 - y, "determinant": a * d - b * b, "adjugate": [[d, -b], [-b, a]]}
