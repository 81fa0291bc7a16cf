from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"w": rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5], size=3)}


@number(places=3)
def norm(w: np.ndarray) -> float:
    return np.sqrt(w @ w)


@mistake(norm)
def no_root(w: np.ndarray) -> float:
    """This is the sum of the squares. The length is its square root."""
    return w @ w


@mistake(norm)
def sum_of_sizes(w: np.ndarray) -> float:
    """You added the sizes of the weights. ‖w‖ is the straight-line length, by Pythagoras."""
    return np.abs(w).sum()


@number(places=3)
def width(norm: float) -> float:
    return 2 / norm


@mistake(width)
def half_width(norm: float) -> float:
    """This is the distance to one edge. The margin spans both."""
    return 1 / norm


@mistake(width)
def squared_norm(norm: float) -> float:
    """You divided by the square of w's length."""
    return 2 / norm**2


@mistake(width)
def upside_down(norm: float) -> float:
    """The fraction is upside down: the longer w is, the narrower the margin."""
    return norm / 2


def steps(w: np.ndarray) -> dict[str, Any]:
    return {"squares": w**2, "square": w @ w}
