from typing import Any

import numpy as np

from grader import mistake, number

from .. import plane


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "w": rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], size=2),
        "b": rng.choice([-6, -5, -4, -3, -2, 2, 3, 4, 5, 6]),
        "x": rng.integers(-3, 5, size=2),
    }


@number()
def value(w: np.ndarray, b: float, x: np.ndarray) -> float:
    return w @ x + b


@mistake(value)
def minus_b(w: np.ndarray, b: float, x: np.ndarray) -> float:
    """You subtracted b. Here the score adds it."""
    return w @ x - b


@mistake(value)
def no_b(w: np.ndarray, x: np.ndarray) -> float:
    """This is the dot product alone. The intercept b belongs to the score too."""
    return w @ x


@mistake(value)
def swapped(w: np.ndarray, b: float, x: np.ndarray) -> float:
    """The weights are crossed: the first weight goes with the first coordinate."""
    return w[::-1] @ x + b


@number(places=3)
def distance(w: np.ndarray, value: float) -> float:
    return abs(value) / np.hypot(*w)


@mistake(distance)
def signed_distance(w: np.ndarray, value: float) -> float | None:
    """A distance is never negative. The score's sign only says which side the point is on."""
    return value / np.hypot(*w) if value < 0 else None


@mistake(distance)
def score_as_distance(value: float) -> float:
    """This is the size of the score. It becomes a distance once w's length is allowed for."""
    return abs(value)


@mistake(distance)
def over_squared_norm(w: np.ndarray, value: float) -> float:
    """You divided by w·w, which is the square of w's length."""
    return abs(value) / (w @ w)


@mistake(distance)
def distance_of_an_edge(w: np.ndarray) -> float:
    """This is how far an edge is from the boundary, but the point is not on an edge."""
    return 1 / np.hypot(*w)


@mistake(distance)
def width_instead(w: np.ndarray) -> float:
    """This is the margin's width, which is the same wherever the point is."""
    return 2 / np.hypot(*w)


@number(places=3)
def width(w: np.ndarray) -> float:
    return 2 / np.hypot(*w)


@mistake(width)
def half_width(w: np.ndarray) -> float:
    """This is the distance to one edge. The margin spans both."""
    return 1 / np.hypot(*w)


@mistake(width)
def squared_norm(w: np.ndarray) -> float:
    """You divided by w·w, which is the square of w's length."""
    return 2 / (w @ w)


@mistake(width)
def norm_itself(w: np.ndarray) -> float:
    """This is the length of w. The longer w is, the narrower the margin."""
    return np.hypot(*w)


@mistake(width)
def b_in_the_norm(w: np.ndarray, b: float) -> float:
    """You counted b in the length. It slides the margin along, and leaves its width alone."""
    return 2 / np.sqrt(w @ w + b**2)


def steps(w: np.ndarray) -> dict[str, Any]:
    return {"square": w @ w}


def figure(
    ax: plane.Axes, solved: bool, w: np.ndarray, b: float, x: np.ndarray, value: float
) -> None:
    foot = x - value * w / (w @ w)
    plane.frame(ax, np.array([x, foot]), pad=1.5)
    plane.dots(ax, np.array([x]), names="x")
    if solved:
        plane.margin(ax, w, b)
        ax.plot(*np.array([x, foot]).T, color=plane.BLUE)
    else:
        plane.line(ax, w, b)
