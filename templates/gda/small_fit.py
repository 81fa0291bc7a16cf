from typing import Any

import numpy as np

from grader import mistake, number, vector

from .. import plane
from ._clouds import ellipses

# Unequal classes show a wrong weighting, and dividing by 5 or 8 leaves short decimals.
SIZES = [(2, 3), (3, 2), (3, 5), (5, 3)]


def cloud(rng: np.random.Generator, size: int) -> np.ndarray:
    """Distinct small deviations that add up to 0, so that the mean is a grid point."""
    while True:
        first = rng.integers(-2, 3, size=(size - 1, 2))
        deviations = np.vstack([first, -first.sum(axis=0)])
        if np.abs(deviations).max() <= 2 and len(set(map(tuple, deviations))) == size:
            return deviations


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    sizes = rng.choice(SIZES)
    y, deviations = np.repeat([0, 1], sizes), np.vstack([cloud(rng, size) for size in sizes])
    centres = rng.permutation([rng.integers(1, 4, size=2), rng.integers([5, 1], [8, 7])])
    X = centres[y] + deviations
    if np.linalg.matrix_rank(deviations) < 2 or len(set(map(tuple, X))) < len(X):
        return None
    return {"X": X, "y": y}


def scatter(X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    deviations = X - means.reshape(2, 2)[y]
    return (deviations.T @ deviations).ravel()


@number()
def prior(y: np.ndarray) -> float:
    return y.mean()


@mistake(prior)
def other_class(y: np.ndarray) -> float:
    """This is the share of class 0. φ is the share of class 1."""
    return 1 - y.mean()


@mistake(prior)
def odds(y: np.ndarray) -> float:
    """You compared class 1 with class 0, which gives the odds. Compare it with all the points."""
    return y.sum() / (1 - y).sum()


@vector()
def means(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.append(X[y == 0].mean(axis=0), X[y == 1].mean(axis=0))


@mistake(means)
def divided_by_all(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You divided by the number of all the points. Each class has its own count."""
    return np.append((1 - y) @ X, y @ X) / len(X)


@mistake(means)
def classes_swapped(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The classes are in the wrong order. Class 0 comes first."""
    return means(X, 1 - y)


@vector(points=2)
def covariance(X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    return scatter(X, y, means) / len(X)


@mistake(covariance)
def one_fewer(X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    """You divided by m - 1, as for a sample variance. Maximum likelihood divides by m."""
    return scatter(X, y, means) / (len(X) - 1)


@mistake(covariance)
def two_fewer(X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    """This is the unbiased estimate, which divides by m - 2. Maximum likelihood divides by m."""
    return scatter(X, y, means) / (len(X) - 2)


@mistake(covariance)
def not_divided(X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    """This is the sum of the outer products, not yet their mean."""
    return scatter(X, y, means)


@mistake(covariance)
def classes_weighted_equally(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You gave the two classes an equal say. It is each point that should have an equal say."""
    return (np.cov(X[y == 0].T, ddof=0) + np.cov(X[y == 1].T, ddof=0)).ravel() / 2


@mistake(covariance)
def one_overall_mean(X: np.ndarray) -> np.ndarray:
    """You measured from the mean of all the points, so the gap between classes counts as spread."""
    return np.cov(X.T, ddof=0).ravel()


@mistake(covariance)
def variances_only(X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    """Your entries off the diagonal are 0. They say how the two features vary together."""
    return covariance(X, y, means) * [1, 0, 0, 1]


def steps(
    X: np.ndarray, y: np.ndarray, means: np.ndarray, covariance: np.ndarray
) -> dict[str, Any]:
    deviations = X - means.reshape(2, 2)[y]
    first, second = deviations.T
    return {
        "classes": [X[y == 0], X[y == 1]],
        "totals": [(1 - y) @ X, y @ X],
        "centres": means.reshape(2, 2),
        "deviations": deviations,
        "terms": [first**2, first * second, second**2],
        "sums": scatter(X, y, means).reshape(2, 2),
        "sigma": covariance.reshape(2, 2),
    }


def figure(
    ax: plane.Axes,
    solved: bool,
    X: np.ndarray,
    y: np.ndarray,
    means: np.ndarray,
    covariance: np.ndarray,
) -> None:
    plane.frame(ax, X, pad=1.5)
    plane.dots(ax, X, y)
    if solved:
        ellipses(ax, means.reshape(2, 2), covariance.reshape(2, 2))
