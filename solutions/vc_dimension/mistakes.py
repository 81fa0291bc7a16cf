from collections.abc import Iterable
from itertools import combinations, permutations

import numpy as np

from grader import mistake

from .solution import impossible_labelling, is_separable, is_shattered


def gaps(points: np.ndarray, labels: np.ndarray, directions: Iterable[np.ndarray]) -> list[float]:
    """How far the +1 points are ahead of the -1 points, in each direction."""
    positive, negative = points[labels == 1], points[labels == -1]
    if not (len(positive) and len(negative)):
        return [np.inf]
    return [min(positive @ w) - max(negative @ w) for w in directions]


def segments(points: np.ndarray) -> list[np.ndarray]:
    return [p - q for p, q in permutations(points, 2) if any(p != q)]


def normals(points: np.ndarray) -> list[np.ndarray]:
    return [np.array([-dy, dx]) for dx, dy in segments(points)]


@mistake("is_separable")
def touching_allowed(points: np.ndarray, labels: np.ndarray) -> bool:
    """You let points of both classes lie on the line. The separation has to be strict."""
    return any(gap >= 0 for gap in gaps(points, labels, segments(points) + normals(points)))


@mistake("is_separable")
def one_class_refused(points: np.ndarray, labels: np.ndarray) -> bool:
    """You answer False when all the labels agree. A line far from every point separates those."""
    return len(set(labels)) == 2 and is_separable(points, labels)


@mistake("is_separable")
def right_angles_only(points: np.ndarray, labels: np.ndarray) -> bool:
    """You miss the case where all the points are in line, and the boundary has to cross them."""
    return any(gap > 0 for gap in gaps(points, labels, normals(points)))


@mistake("is_separable")
def along_only(points: np.ndarray, labels: np.ndarray) -> bool:
    """You try w only along the segments. It may have to be at right angles to one."""
    return any(gap > 0 for gap in gaps(points, labels, segments(points)))


@mistake("is_separable")
def one_sign_only(points: np.ndarray, labels: np.ndarray) -> bool:
    """You try each direction one way round. The +1 points may be at its other end."""
    steps = [p - q for p, q in combinations(points, 2)]
    directions = steps + [np.array([-dy, dx]) for dx, dy in steps]
    return any(gap > 0 for gap in gaps(points, labels, directions))


@mistake("is_separable")
def axes_only(points: np.ndarray, labels: np.ndarray) -> bool:
    """You try only upright and level lines. The line may slant."""
    return any(gap > 0 for gap in gaps(points, labels, [*np.eye(2), *-np.eye(2)]))


@mistake("is_separable")
def between_the_means(points: np.ndarray, labels: np.ndarray) -> bool:
    """You try only the direction between the class means. Long classes can need another."""
    direction = points[labels == 1].mean(axis=0) - points[labels == -1].mean(axis=0)
    return gaps(points, labels, [direction])[0] > 0


@mistake("is_shattered")
def any_three(points: np.ndarray) -> bool:
    """You only count the points. VC dimension 3 means that some triple is shattered, not all."""
    return len(points) <= 3


@mistake("is_shattered")
def one_labelling_is_enough(points: np.ndarray) -> bool:
    """You always answer True. One separable labelling is not enough: all of them must be."""
    return True


@mistake("is_shattered")
def exactly_three(points: np.ndarray) -> bool:
    """You accept only sets of three. A smaller set can be shattered too."""
    return len(points) == 3 and is_shattered(points)


@mistake("is_shattered")
def any_pair(points: np.ndarray) -> bool:
    """You accept any two points. If they coincide, no line gives them different labels."""
    return len(points) <= 2 or is_shattered(points)


@mistake("is_shattered")
def one_against_the_rest(points: np.ndarray) -> bool:
    """You only try to cut off one point at a time. Two against two is a labelling as well."""
    return all(is_separable(points, labels) for labels in 2 * np.eye(len(points)) - 1)


@mistake("shattered_triple")
def on_the_diagonal() -> np.ndarray:
    """These points are in line, so the middle one cannot be cut off from the ends."""
    return np.array([[0, 0], [1, 1], [2, 2]])


@mistake("shattered_triple")
def points_as_columns() -> np.ndarray:
    """Your points are the columns. Each point should be a row."""
    return np.array([[0, 1, 0], [0, 0, 1]])


@mistake("shattered_triple")
def all_at_the_origin() -> np.ndarray:
    """All three points are the origin, so they can never get different predictions."""
    return np.zeros((3, 2))


@mistake("impossible_labelling")
def alternating(points: np.ndarray) -> np.ndarray:
    """You alternate the labels in the order given. That order says nothing about the shape."""
    return np.array([1, -1, 1, -1])


@mistake("impossible_labelling")
def copied_example(points: np.ndarray) -> np.ndarray:
    """You always return the example's answer. The labelling depends on where the points are."""
    return np.array([1, 1, -1, -1])


@mistake("impossible_labelling")
def always_xor(points: np.ndarray) -> np.ndarray:
    """You alternate the labels round the shape. That works only if the shape is convex."""
    dx, dy = (points - points.mean(axis=0)).T
    return (-1) ** np.argsort(np.argsort(np.arctan2(dy, dx)))


@mistake("impossible_labelling")
def zeros_and_ones(points: np.ndarray) -> np.ndarray:
    """Your labels are 0 and 1. Here they are -1 and +1."""
    return (impossible_labelling(points) + 1) // 2


@mistake("impossible_labelling")
def first_labelling(points: np.ndarray) -> np.ndarray:
    """You return a labelling with one class, which is always separable. Is a `not` missing?"""
    return np.full(4, -1)
