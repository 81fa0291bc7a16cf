from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    # scikit-learn lists the support vectors of class -1 first.
    coefficients = np.array([-1, -1, 1]) * rng.integers(2, 20, size=3) / 10
    if coefficients.sum() > -0.15:
        return None
    hidden, signed = rng.integers(4), np.append(coefficients, -coefficients.sum())
    return {
        "known": np.delete(signed, hidden),
        "hidden": hidden,
        "kernel": rng.choice(np.arange(1, 10), size=4, replace=False) / 10,
        "b": rng.choice([-0.8, -0.5, -0.3, -0.2, 0.2, 0.3, 0.5, 0.8]),
    }


def completed(known: np.ndarray, hidden: int, alpha: float) -> np.ndarray:
    return np.insert(known.astype(float), hidden, -alpha if hidden < 2 else alpha)


@number()
def alpha(known: np.ndarray) -> float:
    return abs(known.sum())


@mistake(alpha)
def with_its_label(known: np.ndarray, hidden: int) -> float | None:
    """This is the entry of dual_coef_, which is y·α. An α itself is never negative."""
    return -known.sum() if hidden < 2 else None


@mistake(alpha)
def signs_dropped(known: np.ndarray) -> float:
    """You added the other three α. It is the two classes' sums that have to be equal."""
    return np.abs(known).sum()


@number()
def score(known: np.ndarray, hidden: int, alpha: float, kernel: np.ndarray, b: float) -> float:
    return completed(known, hidden, alpha) @ kernel + b


@mistake(score)
def labels_twice(
    known: np.ndarray, hidden: int, alpha: float, kernel: np.ndarray, b: float
) -> float:
    """Every term came out positive. dual_coef_ already holds the labels: use them just once."""
    return np.abs(completed(known, hidden, alpha)) @ kernel + b


@mistake(score)
def no_alpha(kernel: np.ndarray, b: float) -> float:
    """Every support vector counts once here. Each should be weighted by its α."""
    return np.array([-1, -1, 1, 1]) @ kernel + b


@mistake(score)
def no_b(score: float, b: float) -> float:
    """This is the sum alone. The intercept b belongs to the score too."""
    return score - b


@mistake(score)
def minus_b(score: float, b: float) -> float:
    """You subtracted b. scikit-learn's intercept_ is added."""
    return score - 2 * b


def steps(known: np.ndarray, hidden: int, alpha: float) -> dict[str, Any]:
    return {"signed": completed(known, hidden, alpha)}
