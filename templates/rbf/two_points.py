from typing import Any

import numpy as np

from grader import mistake, number

GAMMAS = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x, step = rng.integers(-2, 4, size=3), rng.choice([-3, -2, -1, 1, 2, 3], size=3)
    # These exponents keep the kernel well away from both 0 and 1.
    gamma = rng.choice([gamma for gamma in GAMMAS if 0.3 <= gamma * (step @ step) <= 3])
    return {"x": x, "z": x + step, "gamma": gamma}


@number()
def square(x: np.ndarray, z: np.ndarray) -> float:
    return (x - z) @ (x - z)


@mistake(square)
def root_taken(x: np.ndarray, z: np.ndarray) -> float:
    """This is the distance. Its square needs no root."""
    return np.sqrt((x - z) @ (x - z))


@mistake(square)
def city_blocks(x: np.ndarray, z: np.ndarray) -> float:
    """You added the differences and then squared. Square each one first."""
    return np.abs(x - z).sum() ** 2


@mistake(square)
def points_added(x: np.ndarray, z: np.ndarray) -> float:
    """You added the two points. Distance comes from their difference."""
    return (x + z) @ (x + z)


@mistake(square)
def dot_product(x: np.ndarray, z: np.ndarray) -> float:
    """This is the dot product x·z. The RBF kernel uses the difference between the points."""
    return x @ z


@number(places=3)
def kernel(gamma: float, square: float) -> float:
    return np.exp(-gamma * square)


@mistake(kernel)
def distance_not_squared(gamma: float, square: float) -> float:
    """You put the distance in the exponent. It needs the square of the distance."""
    return np.exp(-gamma * np.sqrt(square))


@mistake(kernel)
def no_gamma(square: float) -> float:
    """Gamma is missing from your exponent."""
    return np.exp(-square)


@mistake(kernel)
def exponent_halved(gamma: float, square: float) -> float:
    """Your exponent has an extra ½. The ½ of a Gaussian is already inside gamma."""
    return np.exp(-gamma * square / 2)


@mistake(kernel)
def minus_lost(gamma: float, square: float) -> float:
    """The minus sign is lost. The kernel is never above 1."""
    return np.exp(gamma * square)


def steps(x: np.ndarray, z: np.ndarray) -> dict[str, Any]:
    return {"difference": x - z, "squares": (x - z) ** 2}
