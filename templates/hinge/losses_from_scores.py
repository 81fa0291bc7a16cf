from typing import Any

import numpy as np

from grader import choice, mistake, vector

from .. import plane

# Tenths of y·f in each region. No single point shows every wrong formula.
REGIONS = [(11, 30), (1, 10), (-9, 0), (-25, -10)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    agreement = rng.permutation([rng.integers(*region) for region in REGIONS]) / 10
    y = rng.permutation([1, 1, -1, -1])
    return {"y": y, "f": y * agreement, "asked": rng.integers(4)}


@vector(points=2)
def losses(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - y * f)


@mistake(losses)
def label_ignored(f: np.ndarray) -> np.ndarray:
    """You treated every label as +1. For a label of -1, a negative score is the good one."""
    return np.maximum(0, 1 - f)


@mistake(losses)
def label_as_zero(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """You used 0 for the negative label, which wipes out the score. Here that label is -1."""
    return np.maximum(0, 1 - (y > 0) * f)


@mistake(losses)
def negative_loss(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """A loss is never negative: a point beyond its edge earns no reward."""
    return 1 - y * f


@mistake(losses)
def gap_to_the_label(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """These are the gaps between score and label. Overshooting the label costs nothing."""
    return np.abs(y - f)


@mistake(losses)
def no_margin(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """You charged from the boundary on. A point starts to pay as soon as it enters the margin."""
    return np.maximum(0, -y * f)


@mistake(losses)
def sides_swapped(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """A sign is flipped: the more safely a point is classified, the more you charged it."""
    return np.maximum(0, 1 + y * f)


@mistake(losses)
def squared_hinge(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """These are squared hinge losses. The plain one grows in a straight line."""
    return np.maximum(0, 1 - y * f) ** 2


@mistake(losses)
def errors_only(y: np.ndarray, f: np.ndarray) -> np.ndarray:
    """You marked each point right or wrong. The hinge loss also measures by how much."""
    return 1.0 * (y * f < 0)


@mistake(losses)
def size_of_the_score(f: np.ndarray) -> np.ndarray:
    """These are the sizes of the scores. The loss is measured from the point's own edge."""
    return np.abs(f)


@choice("safe", "intruding", "crossed", "beyond", shuffle=False)
def place(y: np.ndarray, f: np.ndarray, asked: int) -> str:
    agreement = y[asked] * f[asked]
    if agreement > 0:
        return "safe" if agreement > 1 else "intruding"
    return "crossed" if agreement > -1 else "beyond"


def steps(y: np.ndarray, f: np.ndarray, asked: int) -> dict[str, Any]:
    return {"agreement": y * f, "point": "PQRS"[asked]}


def figure(ax: plane.Axes, solved: bool, y: np.ndarray, f: np.ndarray, losses: np.ndarray) -> None:
    ax.plot([-3, 1, 3], [4, 0, 0], color=plane.INK, linewidth=1)
    ax.axvspan(-1, 1, color="#e5e7eb")
    ax.set(xlabel="y·f", ylabel="ζ", xlim=(-3, 3), ylim=(-0.3, 4))
    if solved:
        plane.dots(ax, np.column_stack([y * f, losses]), y, names="PQRS")
