from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "phi": rng.choice(
            [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95]
        ),
        "rate": rng.choice([0.2, 0.5, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12]),
        "eta": rng.choice([-2, -1.5, -1.2, -0.8, -0.5, 0.4, 0.8, 1.2, 1.5, 2, 2.5]),
    }


@number(places=3)
def from_phi(phi: float) -> float:
    return np.log(phi / (1 - phi))


@mistake(from_phi)
def odds_inverted(from_phi: float) -> float:
    """The odds are upside down. η is positive when φ is above ½."""
    return -from_phi


@mistake(from_phi)
def only_the_odds(phi: float) -> float:
    """These are the odds. The natural parameter is their logarithm."""
    return phi / (1 - phi)


@mistake(from_phi)
def log_of_phi(phi: float) -> float:
    """This is ln φ. The factor (1 - φ) to the power 1 - y holds a term in y too."""
    return np.log(phi)


@mistake(from_phi)
def odds_in_base_ten(from_phi: float) -> float:
    """You used the logarithm to base 10. On a calculator the natural one is ln."""
    return from_phi / np.log(10)


@number(places=3)
def from_rate(rate: float) -> float:
    return np.log(rate)


@mistake(from_rate)
def wrong_sign(from_rate: float) -> float:
    """The sign is wrong. η is positive when λ is above 1."""
    return -from_rate


@mistake(from_rate)
def rate_in_base_ten(rate: float) -> float:
    """You used the logarithm to base 10. On a calculator the natural one is ln."""
    return np.log10(rate)


@mistake(from_rate)
def wrong_direction(rate: float) -> float:
    """The exponential leads from η to λ. Here you are going the other way."""
    return np.exp(rate)


@number(places=3)
def to_phi(eta: float) -> float:
    return 1 / (1 + np.exp(-eta))


@mistake(to_phi)
def other_outcome(to_phi: float) -> float:
    """This is 1 - φ, the probability of y = 0."""
    return 1 - to_phi


@mistake(to_phi)
def stopped_at_the_odds(eta: float) -> float:
    """These are the odds, φ/(1 - φ). Go on and solve for φ."""
    return np.exp(eta)


@number(places=3)
def to_rate(eta: float) -> float:
    return np.exp(eta)


@mistake(to_rate)
def minus_in_the_exponent(eta: float) -> float:
    """The exponent has the wrong sign. λ rises with η."""
    return np.exp(-eta)


@mistake(to_rate)
def sigmoid_again(eta: float) -> float:
    """The sigmoid belongs to the Bernoulli. A Poisson's mean can be above 1."""
    return 1 / (1 + np.exp(-eta))
