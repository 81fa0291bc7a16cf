from typing import Any

import numpy as np

from grader import mistake, number

GAMMAS = [0.05, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.7, 0.75, 0.8, 1.2, 1.5, 2]
DISTANCES = [0.5, 1.2, 1.5, 2.5, 3, 3.5, 4, 5, 6]
SQUARES = [0.5, 1.5, 2, 2.5, 3, 5, 6, 7, 8, 10, 12]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    gamma = rng.choice(GAMMAS)
    # These exponents keep the kernel well away from both 0 and 1.
    return {
        "gamma": gamma,
        "d": rng.choice([d for d in DISTANCES if 0.3 <= gamma * d**2 <= 3.5]),
        "square": rng.choice([square for square in SQUARES if 0.2 <= gamma * square <= 3.5]),
    }


@number(places=3)
def from_distance(gamma: float, d: float) -> float:
    return np.exp(-gamma * d**2)


@mistake(from_distance)
def distance_not_squared(gamma: float, d: float) -> float:
    """You put the distance in the exponent. It needs the square of the distance."""
    return np.exp(-gamma * d)


@mistake(from_distance)
def distance_doubled(gamma: float, d: float) -> float:
    """You doubled the distance, where it should be squared."""
    return np.exp(-2 * gamma * d)


@mistake(from_distance)
def gamma_squared_too(gamma: float, d: float) -> float:
    """You squared gamma as well. Only the distance is squared."""
    return np.exp(-((gamma * d) ** 2))


@mistake(from_distance)
def exponent_halved(gamma: float, d: float) -> float:
    """Your exponent has an extra ½. The ½ of a Gaussian is already inside gamma."""
    return np.exp(-gamma * d**2 / 2)


@mistake(from_distance)
def minus_lost(gamma: float, d: float) -> float:
    """The minus sign is lost. The kernel is never above 1."""
    return np.exp(gamma * d**2)


@number(places=3)
def from_square(gamma: float, square: float) -> float:
    return np.exp(-gamma * square)


@mistake(from_square)
def squared_again(gamma: float, square: float) -> float:
    """You squared a distance that was already squared."""
    return np.exp(-gamma * square**2)


@mistake(from_square)
def root_taken(gamma: float, square: float) -> float:
    """You went back to the distance. The kernel uses the squared distance as it is."""
    return np.exp(-gamma * np.sqrt(square))


@mistake(from_square)
def divided_by_gamma(gamma: float, square: float) -> float:
    """You divided by gamma. A larger gamma should make the kernel fade faster."""
    return np.exp(-square / gamma)


def steps(gamma: float, d: float, square: float) -> dict[str, Any]:
    return {"first": gamma * d**2, "second": gamma * square}
