from typing import Any

import numpy as np

from grader import choices, mistake, number, vector

from .. import plane

NAMES = ("p1", "p2", "p3", "p4", "p5", "p6")
# Unequal weights, so that searching along the diagonals cannot find the answer.
NORMALS = [(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
GRID = np.indices((8, 8)).reshape(2, -1).T


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    """Two points of one class share an edge, and one of the other class faces the gap between."""
    normal = rng.choice(NORMALS) * rng.choice([-1, 1], size=2)
    along = np.array([-normal[1], normal[0]]) * rng.choice([1, 2])
    gap, first = rng.choice([4, 5, 8, 10]), rng.choice(GRID)
    height, place = (GRID - first) @ normal, (GRID - first) @ along
    facing = GRID[(height == gap) & (place > 0) & (place < along @ along)]
    behind, beyond = GRID[height <= -gap / 2], GRID[height >= 1.5 * gap]
    if (
        not (len(facing) and len(behind) and len(beyond) > 1)
        or (abs(first + along - 3.5) > 4).any()
    ):
        return None
    lone, far = rng.choice(facing), rng.choice(beyond, 2, replace=False)
    points = np.array([first, first + along, rng.choice(behind), lone, *far])
    labels, order = rng.choice([-1, 1]) * np.repeat([-1, 1], 3), rng.permutation(6)
    return {"X": points[order], "y": labels[order]}


def solve(X: np.ndarray, y: np.ndarray) -> tuple[int, int, int, np.ndarray]:
    """The rows of the two support vectors that share an edge and of the lone one, and w."""
    found = []
    for i, j, k in np.argwhere((y[:, None, None] == y[:, None]) & (y[:, None] != y)):
        along = X[j] - X[i]
        normal = np.array([-along[1], along[0]])
        if i < j and (gap := normal @ (X[k] - X[i])):
            w = 2 * y[k] * normal / gap
            if (y * ((X - X[k]) @ w + y[k])).min() > 1 - 1e-9:
                found.append((i, j, k, w))
    return min(found, key=lambda triple: triple[3] @ triple[3])


def lone_point(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, int]:
    row = solve(X, y)[2]
    return X[row], y[row]


@choices(*NAMES, shuffle=False)
def support(X: np.ndarray, y: np.ndarray) -> list[str]:
    return [NAMES[row] for row in solve(X, y)[:3]]


@vector()
def w(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return solve(X, y)[3]


@mistake(w)
def backwards(w: np.ndarray) -> np.ndarray:
    """This w points towards class -1. The score has to rise towards class +1."""
    return -w


@mistake(w)
def climbs_by_one(w: np.ndarray) -> np.ndarray:
    """With this w the score climbs by 1 across the margin. It has to go from -1 to +1."""
    return w / 2


@mistake(w)
def direction_only(w: np.ndarray) -> np.ndarray:
    """The direction is right. Now scale it so that the support vectors score -1 and +1."""
    whole = np.rint(100 * w).astype(int)
    return whole / np.gcd(*whole)


@number()
def b(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> float:
    x, label = lone_point(X, y)
    return label - w @ x


@mistake(b)
def minus_b(b: float) -> float:
    """This b is for the score w·x - b. Here the score adds it."""
    return -b


@mistake(b)
def wrong_edge(X: np.ndarray, y: np.ndarray, b: float) -> float:
    """This puts the support vector on the other class's edge. Its score equals its own label."""
    return b - 2 * lone_point(X, y)[1]


@mistake(b)
def on_the_boundary(X: np.ndarray, y: np.ndarray, b: float) -> float:
    """This puts the support vector on the boundary, but it lies on an edge."""
    return b - lone_point(X, y)[1]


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


def steps(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> dict[str, Any]:
    i, j, k, _w = solve(X, y)
    normal = direction_only(w)
    return {
        "i": i,
        "j": j,
        "k": k,
        "normal": normal,
        "heights": X @ normal,
        "gap": abs(normal @ (X[k] - X[i])),
        "margins": y * (X @ w + b),
        "square": w @ w,
    }


def figure(
    ax: plane.Axes, solved: bool, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> None:
    plane.frame(ax, X)
    plane.dots(ax, X, y, names=[f"P{digit}" for digit in "₁₂₃₄₅₆"])
    if solved:
        plane.margin(ax, w, b)
        ax.plot(*X[list(solve(X, y)[:3])].T, "o", markersize=12, fillstyle="none", color=plane.INK)
