from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    negative, step = rng.integers(-2, 4, size=2), rng.integers(-4, 5, size=2)
    small = rng.choice([0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3])
    if not 0.1 <= small * (step @ step) < 1.8:
        return None
    large = rng.choice([3, 4, 5, 10, 20])
    return {"negative": negative, "positive": negative + step, "small": small, "large": large}


def apart(negative: np.ndarray, positive: np.ndarray) -> float:
    return np.hypot(*(positive - negative))


@number(places=3)
def soft_width(negative: np.ndarray, positive: np.ndarray, small: float) -> float:
    return 2 / (small * apart(negative, positive))


@mistake(soft_width)
def length_of_w(soft_width: float) -> float:
    """This is the best s, the length of w. The width still has to be worked out from it."""
    return 2 / soft_width


@mistake(soft_width)
def half_width(soft_width: float) -> float:
    """This is the distance to one edge. The margin spans both."""
    return soft_width / 2


@mistake(soft_width)
def taken_as_hard(negative: np.ndarray, positive: np.ndarray) -> float:
    """This puts both points on the edges. With so small a C it is cheaper to let them inside."""
    return apart(negative, positive)


@number(places=3)
def hard_width(negative: np.ndarray, positive: np.ndarray) -> float:
    return apart(negative, positive)


@mistake(hard_width)
def keeps_narrowing(negative: np.ndarray, positive: np.ndarray, large: float) -> float:
    """You let s grow on after the hinge loss has reached 0. From there it only adds to the cost."""
    return 2 / (large * apart(negative, positive))


@mistake(hard_width)
def to_the_boundary(hard_width: float) -> float:
    """This is the distance to one edge. The margin spans both."""
    return hard_width / 2


@number(places=3)
def threshold(negative: np.ndarray, positive: np.ndarray) -> float:
    return 2 / apart(negative, positive) ** 2


@mistake(threshold)
def s_not_c(negative: np.ndarray, positive: np.ndarray) -> float:
    """This is the s at which the hinge loss reaches 0. Find the C that gives that s."""
    return 2 / apart(negative, positive)


@mistake(threshold)
def upside_down(threshold: float) -> float:
    """The fraction is upside down: the further apart the points are, the smaller a C will do."""
    return 1 / threshold


def steps(negative: np.ndarray, positive: np.ndarray) -> dict[str, Any]:
    return {"square": ((positive - negative) ** 2).sum()}
