from typing import Any

import numpy as np

from grader import choice, mistake, vector

from .. import plane
from ._shapes import NAMES, fullest_line, impossible_labellings, scatter, shape_of, smaller_class

SHAPES = ("convex", "inner", "partly_in_line")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    wanted = rng.choice(SHAPES)
    while shape_of(points := scatter(rng, 4, 3 if wanted == "partly_in_line" else 2)) != wanted:
        pass
    # Two labels are given, which leaves one impossible labelling. A point off a line of three
    # could have either label, so it must be one of the two. Otherwise any two may be given, or
    # their names would give the shape away.
    off_line = set(range(4)) - set(fullest_line(points)) if wanted == "partly_in_line" else set()
    known = sorted(sorted(rng.permutation(4), key=lambda i: i not in off_line)[:2])
    given = rng.choice(impossible_labellings(points))[known]
    return {"points": points, "known": known, "given": given}


@choice(*SHAPES, shuffle=False)
def shape(points: np.ndarray) -> str:
    return shape_of(points)


@vector(points=2)
def labels(points: np.ndarray, known: np.ndarray, given: np.ndarray) -> np.ndarray:
    (found,) = [y for y in impossible_labellings(points) if all(y[known] == given)]
    return found


@mistake(labels)
def signs_reversed(points: np.ndarray, known: np.ndarray, given: np.ndarray) -> np.ndarray:
    """No line separates this either, but it does not have the two labels that were given."""
    return -labels(points, known, given)


@mistake(labels)
def zeros_and_ones(points: np.ndarray, known: np.ndarray, given: np.ndarray) -> np.ndarray:
    """You have the right classes, written as 0 and 1. Here the labels are -1 and +1."""
    return (labels(points, known, given) + 1) // 2


@mistake(labels)
def alternating(known: np.ndarray, given: np.ndarray) -> np.ndarray:
    """You alternated the labels in the order of the names. It is the positions that matter."""
    return given[0] * (-1) ** (np.arange(4) + known[0])


def steps(points: np.ndarray, labels: np.ndarray) -> dict[str, Any]:
    group = smaller_class(labels)
    return {
        "names": NAMES[:4],
        "group": group,
        "rest": "".join(name for name in NAMES[:4] if name not in group),
        "in_line": [NAMES[i] for i in fullest_line(points)],
    }


def figure(ax: plane.Axes, solved: bool, points: np.ndarray, labels: np.ndarray) -> None:
    plane.frame(ax, points)
    plane.dots(ax, points, labels if solved else None, names=NAMES)
    if solved:
        for label, colour in ((1, plane.BLUE), (-1, plane.INK)):
            ax.fill(*points[labels == label].T, fill=False, edgecolor=colour, linestyle=":")
