from typing import Any

import numpy as np

from grader import mistake, number, vector

from .. import plane
from ._clouds import ellipses

# Two variances and a covariance. The determinants are 1, 2 or 4, so the weights are short decimals.
SPREADS = [(2, 1, 1), (1, 2, 1), (3, 1, 1), (1, 3, 1), (4, 2, 2), (2, 4, 2), (3, 2, 2), (2, 3, 2)]
NEARBY = np.indices((5, 5)).reshape(2, -1).T - 2


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    first, second, both = rng.choice(SPREADS) * [1, 1, rng.choice([-1, 1])]
    sigma = np.array([[first, both], [both, second]])
    mu0 = rng.integers(0, 4, size=2)
    mu1 = mu0 + rng.choice([-3, -2, -1, 1, 2, 3], size=2)
    phi = rng.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8])
    w = weights(mu0, mu1, sigma)
    spots = (mu0 + mu1) // 2 + NEARBY
    # These scores keep the posterior away from 0, ½ and 1.
    sizes = np.abs(spots @ w + intercept(phi, mu0, mu1, w))
    spots = [x for x in spots[(sizes > 0.2) & (sizes < 2.5)] if any(x != mu0) and any(x != mu1)]
    if not spots or not all((np.abs(w) > 0.1) & (np.abs(w) <= 5)):
        return None
    return {"phi": phi, "mu0": mu0, "mu1": mu1, "sigma": sigma, "x": rng.choice(spots)}


@vector()
def weights(mu0: np.ndarray, mu1: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    return np.linalg.solve(sigma, mu1 - mu0)


@mistake(weights)
def not_inverted(mu0: np.ndarray, mu1: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    """You multiplied by Σ, where its inverse is needed. A noisy feature should count for less."""
    return sigma @ (mu1 - mu0)


@mistake(weights)
def correlation_ignored(mu0: np.ndarray, mu1: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    """You used only the diagonal of Σ. The correlation between the features tilts w too."""
    return (mu1 - mu0) / np.diag(sigma)


@mistake(weights)
def covariance_ignored(mu0: np.ndarray, mu1: np.ndarray) -> np.ndarray:
    """This is the difference of the means, which takes no account of Σ."""
    return mu1 - mu0


@mistake(weights)
def signs_reversed(mu0: np.ndarray, mu1: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    """The signs are reversed. The score should grow towards class 1."""
    return weights(mu1, mu0, sigma)


@number(places=3)
def intercept(phi: float, mu0: np.ndarray, mu1: np.ndarray, weights: np.ndarray) -> float:
    return np.log(phi / (1 - phi)) - weights @ (mu0 + mu1) / 2


@mistake(intercept)
def prior_dropped(mu0: np.ndarray, mu1: np.ndarray, weights: np.ndarray) -> float:
    """You left out the prior. The boundary runs through the midpoint only when φ = 0.5."""
    return intercept(0.5, mu0, mu1, weights)


@mistake(intercept)
def odds_inverted(phi: float, mu0: np.ndarray, mu1: np.ndarray, weights: np.ndarray) -> float:
    """The prior pulls the wrong way. A commoner class 1 should raise every score."""
    return intercept(1 - phi, mu0, mu1, weights)


@mistake(intercept)
def half_missing(phi: float, mu0: np.ndarray, mu1: np.ndarray, weights: np.ndarray) -> float:
    """You used the sum of the means. The midpoint is half of that."""
    return intercept(phi, 2 * mu0, 2 * mu1, weights)


@mistake(intercept)
def common_logarithm(phi: float, mu0: np.ndarray, mu1: np.ndarray, weights: np.ndarray) -> float:
    """You took the logarithm to base 10. Log odds use the natural one."""
    return np.log10(phi / (1 - phi)) + intercept(0.5, mu0, mu1, weights)


@number(places=3)
def posterior(x: np.ndarray, weights: np.ndarray, intercept: float) -> float:
    return 1 / (1 + np.exp(-(weights @ x + intercept)))


@mistake(posterior)
def complement(x: np.ndarray, weights: np.ndarray, intercept: float) -> float:
    """This is the probability of class 0. Check the sign in your exponent."""
    return 1 - posterior(x, weights, intercept)


@mistake(posterior)
def log_odds_only(x: np.ndarray, weights: np.ndarray, intercept: float) -> float:
    """These are the log odds. One more step turns them into a probability."""
    return weights @ x + intercept


@mistake(posterior)
def odds_only(x: np.ndarray, weights: np.ndarray, intercept: float) -> float:
    """These are the odds of class 1 against class 0, not its share of the two."""
    return np.exp(weights @ x + intercept)


def steps(
    phi: float,
    mu0: np.ndarray,
    mu1: np.ndarray,
    sigma: np.ndarray,
    x: np.ndarray,
    weights: np.ndarray,
    intercept: float,
) -> dict[str, Any]:
    return {
        "gap": mu1 - mu0,
        "inverse": np.linalg.inv(sigma),
        "midpoint": (mu0 + mu1) / 2,
        "at_midpoint": weights @ (mu0 + mu1) / 2,
        "prior_odds": np.log(phi / (1 - phi)),
        "score": weights @ x + intercept,
    }


def figure(
    ax: plane.Axes,
    solved: bool,
    mu0: np.ndarray,
    mu1: np.ndarray,
    sigma: np.ndarray,
    x: np.ndarray,
    weights: np.ndarray,
    intercept: float,
) -> None:
    points = np.array([mu0, mu1, x])
    plane.frame(ax, points, pad=2.2)
    ellipses(ax, points[:2], sigma)
    plane.dots(ax, points[:2], np.array([0, 1]), names=["μ₀", "μ₁"])
    plane.dots(ax, points[2:], names="x")
    if solved:
        plane.line(ax, weights, intercept)
