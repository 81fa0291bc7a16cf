from typing import Any

import numpy as np

from grader import mistake, number

Array = np.ndarray


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    """Three points on a line, with a feasible alpha that is not yet optimal."""
    x, shares = rng.choice(np.arange(-3, 5), 3, replace=False), rng.integers(1, 4, size=2)
    y, alpha = rng.choice([-1, 1]) * np.array([1, 1, -1]), np.append(shares, shares.sum()) / 10
    b, w = rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5]), (y * alpha) @ x
    margins = y * (w * x + b)
    if not (0.25 < abs(w) < 1.55 and margins.max() > 1.05 and -1 < margins.min() < 0.95):
        return None
    order = x.argsort()
    return {"x": x[order], "y": y[order], "alpha": alpha[order], "b": b, "C": rng.choice([2, 3, 4])}


def shortfalls(x: Array, y: Array, b: float, w: float) -> Array:
    return 1 - y * (w * x + b)


@number()
def w(x: Array, y: Array, alpha: Array) -> float:
    return (y * alpha) @ x


@mistake(w)
def no_labels(x: Array, alpha: Array) -> float:
    """The labels are missing: points of class -1 are subtracted."""
    return alpha @ x


@number()
def primal(x: Array, y: Array, b: float, C: int, w: float) -> float:
    return w**2 / 2 + C * shortfalls(x, y, b, w).clip(0).sum()


@mistake(primal)
def no_c(x: Array, y: Array, b: float, w: float) -> float:
    """C is missing. It multiplies the total hinge loss."""
    return primal(x, y, b, 1, w)


@mistake(primal)
def negative_losses(x: Array, y: Array, b: float, C: int, w: float) -> float:
    """A point beyond its edge has a loss of 0, not a negative one."""
    return w**2 / 2 + C * shortfalls(x, y, b, w).sum()


@mistake(primal)
def no_half(w: float, primal: float) -> float:
    """The ½ before w² is missing."""
    return primal + w**2 / 2


@number()
def gap(alpha: Array, w: float, primal: float) -> float:
    return primal - (alpha.sum() - w**2 / 2)


@mistake(gap)
def dual_alone(primal: float, gap: float) -> float:
    """This is D. The gap is how far P is above it."""
    return primal - gap


@mistake(gap)
def objective_subtracted(primal: float, gap: float) -> float:
    """You subtracted the objective that the dual minimises. D is its negative."""
    return 2 * primal - gap


@mistake(gap)
def halves_cancelled(w: float, gap: float) -> float:
    """Your two ½w² cancel. D has a minus before its one, so in P - D they add up."""
    return gap - w**2


def steps(x: Array, y: Array, alpha: Array, b: float, w: float) -> dict[str, Any]:
    short = shortfalls(x, y, b, w)
    return {
        "signed": y * alpha,
        "margins": 1 - short,
        "losses": short.clip(0),
        "dual": alpha.sum() - w**2 / 2,
    }
