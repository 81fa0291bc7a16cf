from typing import Any

import numpy as np

from grader import mistake, number

from .. import plane
from ._shapes import NAMES, fullest_line, scatter, separable_labellings, shape_of, smaller_class

# How many points there are, and how many are in line. (4, 2) is convex or has an inner point.
LAYOUTS = [(3, 2), (3, 3), (4, 2), (4, 2), (4, 3), (5, 4), (5, 5)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"points": scatter(rng, *rng.choice(LAYOUTS))}


@number()
def labellings(points: np.ndarray) -> int:
    return 2 ** len(points)


@mistake(labellings)
def mixed_only(points: np.ndarray) -> int:
    """You left out the two labellings in which all the points get the same label."""
    return 2 ** len(points) - 2


@mistake(labellings)
def splits_only(points: np.ndarray) -> int:
    """You counted the ways to split the points. Swapping the two labels gives a new labelling."""
    return 2 ** (len(points) - 1)


@number(points=2, may_repeat=True)  # on shattered points, every labelling is separable
def separable(points: np.ndarray) -> int:
    return len(separable_labellings(points))


@mistake(separable)
def every_labelling(points: np.ndarray) -> int | None:
    """This counts every labelling, but these points are not shattered."""
    return None if shape_of(points) == "triangle" else 2 ** len(points)


@mistake(separable)
def one_class_forgotten(points: np.ndarray) -> int:
    """You seem to have left out the labellings with only one class. They count as separated."""
    return separable(points) - 2


@mistake(separable)
def mirror_images_forgotten(points: np.ndarray) -> int:
    """You counted each split once. Either side of a line can be the +1 side."""
    return separable(points) // 2


@mistake(separable)
def line_overlooked(points: np.ndarray) -> int | None:
    """That is the count when no three points are in line. Here some are, which rules out more."""
    m = len(points)
    return m * m - m + 2 if m > 3 and len(fullest_line(points)) > 2 else None


def steps(points: np.ndarray) -> dict[str, Any]:
    groups = {smaller_class(np.array(labels)) for labels in separable_labellings(points)}
    return {
        "names": NAMES[: len(points)],
        "shape": shape_of(points),
        "in_line": [NAMES[i] for i in fullest_line(points)],
        "groups": sorted(groups - {""}, key=lambda group: (len(group), group)),
    }


def figure(ax: plane.Axes, solved: bool, points: np.ndarray) -> None:
    plane.frame(ax, points)
    plane.dots(ax, points, names=NAMES)
    line = points[fullest_line(points)]
    if solved and len(line) > 2:
        ax.plot(*line.T, color=plane.BLUE, linestyle=":")
