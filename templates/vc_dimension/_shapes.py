"""Small sets of grid points, and the labellings of them that a line separates."""

from itertools import combinations, permutations, product

import numpy as np

SIDE = 7
NAMES = "ABCDE"
STEPS = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)]


def scatter(rng: np.random.Generator, m: int, in_line: int) -> np.ndarray:
    """m grid points in random order, of which exactly `in_line` lie on the fullest line."""
    while True:
        line = np.outer(rng.choice(6, in_line, replace=False), rng.choice(STEPS))
        points = np.vstack([line, rng.integers(SIDE, size=(m - in_line, 2))])
        points -= points.min(axis=0)
        distinct = len(set(map(tuple, points))) == m
        if distinct and points.max() < SIDE and len(fullest_line(points)) == in_line:
            return rng.permutation(points + rng.integers(SIDE - points.max(axis=0)))


def turn(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> int:
    """Positive if c is to the left of the way from a to b, and 0 if the three are in line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def fullest_line(points: np.ndarray) -> list[int]:
    """The rows that lie on the line with most points, in order along it."""
    rows = sorted(range(len(points)), key=lambda i: tuple(points[i]))
    lines = [[i for i in rows if turn(a, b, points[i]) == 0] for a, b in combinations(points, 2)]
    return max(lines, key=len)


def separable_labellings(points: np.ndarray) -> set[tuple[int, ...]]:
    """Any separating line can be moved to pass through two points, and then tilted off them."""
    found = {(1,) * len(points), (-1,) * len(points)}
    for a, b in permutations(points, 2):
        sides = [turn(a, b, c) or (c - a) @ (b - a) for c in points]
        found |= {tuple(sign if side > 0 else -sign for side in sides) for sign in (1, -1)}
    return found


def impossible_labellings(points: np.ndarray) -> list[np.ndarray]:
    possible = separable_labellings(points)
    return [np.array(y) for y in product([1, -1], repeat=len(points)) if y not in possible]


def smaller_class(labels: np.ndarray) -> str:
    """The names in the smaller class, or in A's if the two are equal."""
    side = -np.sign(labels.sum()) or labels[0]
    return "".join(NAMES[i] for i in np.flatnonzero(labels == side))


def shape_of(points: np.ndarray) -> str:
    in_line = len(fullest_line(points))
    if in_line > 2:
        return "line" if in_line == len(points) else "partly_in_line"
    if len(points) == 3:
        return "triangle"
    return "inner" if impossible_labellings(points)[0].sum() else "convex"
