from typing import Any

import numpy as np

from grader import mistake, number, vector

# Two points on one edge, as seen from a point of the other class, and the first one's share of α.
# The shares average the two to a multiple of (1, 2), which is at right angles to their edge.
TRIANGLES = [
    ((-1, 3), (3, 1), 0.5),
    ((1, 1), (-1, 2), 0.8),
    ((2, 1), (0, 2), 0.4),
    ((1, 3), (3, 2), 0.8),
    ((2, 2), (0, 3), 0.6),
]


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    """A true optimum: two points on one edge, one at α = C that falls short, and one to spare."""
    first, second, share = TRIANGLES[rng.integers(len(TRIANGLES))]
    spare = np.add(first, rng.integers(1, 3, size=2))
    offsets = np.array([first, second, (0, 0), spare])[:, rng.permutation(2)]
    X = rng.integers(-2, 4, size=2) + offsets * rng.choice([-1, 1], size=2)
    C, y = rng.choice([0.1, 0.2, 0.25, 0.5, 1]), rng.choice([-1, 1]) * np.array([1, 1, -1, 1])
    alpha = C * np.array([share, 1 - share, 1, 0])
    if abs((y * alpha) @ X @ (X[0] - X[2])) > 1.9 or abs(X).max() > 6:
        return None
    order = rng.permutation(4)
    z = rng.choice([-3, -2, -1, 2, 3, 4], size=2)
    return {"X": X[order], "y": y[order], "alpha": alpha[order], "C": C, "z": z}


def on_edge(alpha: np.ndarray, C: float) -> int:
    return int(np.argmax((alpha > 0) & (alpha < C)))


@vector()
def w(X: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    return (y * alpha) @ X


@mistake(w)
def no_labels(X: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """The labels are missing: points of class -1 are subtracted."""
    return alpha @ X


@mistake(w)
def no_alpha(X: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """Every support vector counts once here. Each should be weighted by its α."""
    return (y * (alpha > 0)) @ X


@mistake(w)
def edge_points_only(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float) -> np.ndarray:
    """You left out the point with α = C. It is a support vector too."""
    return (y * alpha * (alpha < C)) @ X


@number()
def b(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float, w: np.ndarray) -> float:
    return (y - X @ w)[on_edge(alpha, C)]


@mistake(b)
def from_alpha_at_c(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, w: np.ndarray) -> float:
    """You used the point with α = C, which need not lie on its edge."""
    return (y - X @ w)[alpha.argmax()]


@mistake(b)
def from_alpha_at_zero(X: np.ndarray, y: np.ndarray, alpha: np.ndarray, w: np.ndarray) -> float:
    """You used the point with α = 0, which need not lie on its edge."""
    return (y - X @ w)[alpha.argmin()]


@mistake(b)
def minus_b(b: float) -> float:
    """This b is for the score w·x - b. Here the score adds it."""
    return -b


@mistake(b)
def wrong_edge(y: np.ndarray, alpha: np.ndarray, C: float, b: float) -> float | None:
    """You set the point's score to +1. A point on its edge scores its own label."""
    return b + 2 if y[on_edge(alpha, C)] < 0 else None


@number()
def score(w: np.ndarray, b: float, z: np.ndarray) -> float:
    return w @ z + b


@mistake(score)
def no_b(w: np.ndarray, z: np.ndarray) -> float:
    """This is the dot product alone. The intercept b belongs to the score too."""
    return w @ z


@mistake(score)
def b_subtracted(w: np.ndarray, b: float, z: np.ndarray) -> float:
    """You subtracted b. Here the score adds it."""
    return w @ z - b


def steps(y: np.ndarray, alpha: np.ndarray, C: float) -> dict[str, Any]:
    return {"k": on_edge(alpha, C), "signed": y * alpha, "support": np.flatnonzero(alpha)}
