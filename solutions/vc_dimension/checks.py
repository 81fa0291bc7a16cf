from collections.abc import Sequence
from fractions import Fraction
from itertools import product

import numpy as np
from numpy.random import Generator

from grader import Function, as_array, check

from .public import THIN, as_labelling, decides
from .solution import is_separable

# Points, labels, and whether a line separates them.
TOUCHING = [
    ([(-2, 0), (2, 0), (0, 0), (0, 2)], [1, 1, -1, -1], False),
    ([(-2, 0), (2, 0), (0, 1), (0, 2)], [1, 1, -1, -1], True),
    ([(-2, -1), (2, -1), (0, 2), (0, 0)], [1, 1, 1, -1], False),
    ([(-2, -1), (2, -1), (0, 2), (0, 0)], [-1, -1, -1, 1], False),
    ([(-2, -1), (2, -1), (0, 2), (0, 0)], [1, 1, -1, 1], True),
    ([(-2, 0), (-1, 0), (1, 0), (2, 0)], [1, 1, -1, -1], True),
    ([(-2, 0), (-1, 0), (1, 0), (2, 0)], [1, -1, 1, -1], False),
    ([(0, 0), (0, 0), (1, 2)], [1, -1, 1], False),
    ([(0, 0), (0, 0), (1, 2)], [-1, -1, 1], True),
]
FEW = [
    ([(1, 2)], [1], True),
    ([(1, 2)], [-1], True),
    ([(0, 0), (1, 0)], [1, -1], True),
    ([(1, 1), (1, 1)], [1, -1], False),
    ([(0, 0), (1, 1), (1, 0), (0, 1)], [1, 1, 1, 1], True),
]
# Points, and whether lines shatter them.
SETS = [
    ([(1, 2)], True),
    ([(0, 0), (2, 1)], True),
    ([(1, 1), (1, 1)], False),
    ([(0, 0), (1, 0), (0, 1)], True),
    ([(-2, -1), (0, 0), (1, 1)], True),
    ([(-2, 0), (0, 0), (1, 0)], False),
    ([(-1, -1), (1, 1), (2, 2)], False),
    ([(0, 0), (0, 0), (1, 2)], False),
    ([(0, 0), (2, 0), (2, 1), (0, 2)], False),
    ([(-2, -1), (2, -1), (0, 2), (0, 0)], False),
    ([(-2, 0), (-1, 2), (1, 2), (2, 0), (0, -2)], False),
]
CONVEX = [(0, 0), (2, 0), (2, 1), (-1, 2)]
INNER = [(-2, -1), (2, -1), (0, 2), (0, 0)]
THREE_IN_LINE = [(-2, 0), (1, 0), (2, 0), (0, 1)]
FOUR_IN_LINE = [(-2, 0), (-1, 0), (1, 0), (2, 0)]


def moved(points: Sequence[Sequence[int]], rng: Generator) -> np.ndarray:
    """Sheared, turned and shifted, within ±10. That keeps which labellings are separable."""
    a, b = rng.integers(-1, 2, size=2)
    matrix = np.array([[1, a], [b, 1 + a * b]])[:, rng.permutation(2)] * rng.choice([-1, 1], 2)
    return (np.array(points) @ matrix + rng.integers(-4, 5, size=2)).astype(float)


@check("is_separable")
def separable_at_random(student: Function, reference: Function, rng: Generator) -> None:
    """Decides random sets of up to eight points."""
    cases = []
    for m in (4, 5, 6, 7, 8, 8):
        points = rng.integers(-10, 11, size=(m, 2)).astype(float)
        ranks = np.argsort(np.argsort(points @ rng.normal(size=2)))
        # One labelling that a line made, and one that is a shuffle of it.
        labels = np.where(ranks < m // 2, 1.0, -1.0)
        for tried in (labels, rng.permutation(labels)):
            cases.append(((points, tried), reference(points, tried)))
    decides(student, [cases[i] for i in rng.permutation(len(cases))])


@check("is_separable")
def separable_in_special_positions(student: Function, rng: Generator) -> None:
    """Handles points that are in line, enclosed, repeated or all of one class."""
    cases = []
    for points, labels, truth in TOUCHING + FEW:
        order = rng.permutation(len(points))
        cases.append(((moved(points, rng)[order], np.array(labels, dtype=float)[order]), truth))
    decides(student, cases)


@check("is_shattered")
def shattered_sets(student: Function, rng: Generator) -> None:
    """Decides sets of one to five points, some of them in line or repeated."""
    cases = [((rng.permutation(moved(points, rng)),), truth) for points, truth in SETS]
    decides(student, [cases[i] for i in rng.permutation(len(cases))])


@check("is_shattered")
def shattered_in_any_order(student: Function, rng: Generator) -> None:
    """Tells a thin triangle from a line, whichever point is listed in the middle."""
    line = moved([(-1, -1), (0, 0), (2, 2)], rng)
    upright = np.array([[3.0, 1], [3, -2], [3, 5]])
    cases = [((np.roll(line, shift, axis=0),), False) for shift in range(3)]
    decides(student, [*cases, ((THIN,), True), ((upright,), False)])


@check("shattered_triple")
def triple_by_the_definition(student: Function) -> None:
    """Has a separating line for each labelling, found in exact arithmetic."""
    points = np.array([[Fraction(x) for x in row] for row in as_array(student(), (3, 2))])
    for labels in product([-1, 1], repeat=3):
        assert is_separable(points, np.array(labels)), "No line separates one of the labellings."


def finds_labellings(student: Function, sets: Sequence[np.ndarray]) -> None:
    for points in sets:
        labels = np.array(as_labelling(student(points)))
        assert not is_separable(points, labels), "A line separates this labelling."


@check("impossible_labelling")
def labelling_of_convex_shapes(student: Function, rng: Generator) -> None:
    """Works for the corners of a convex shape, in any order."""
    orders = ([0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2])
    finds_labellings(student, [moved(CONVEX, rng)[order] for order in orders])


@check("impossible_labelling")
def labelling_with_an_inner_point(student: Function, rng: Generator) -> None:
    """Works when any one of the points is inside the triangle of the others."""
    finds_labellings(student, [np.roll(moved(INNER, rng), shift, axis=0) for shift in range(4)])


@check("impossible_labelling")
def labelling_of_points_in_line(student: Function, rng: Generator) -> None:
    """Works when three or all four of the points are in line."""
    three = [np.roll(moved(THREE_IN_LINE, rng), shift, axis=0) for shift in range(4)]
    four = [rng.permutation(moved(FOUR_IN_LINE, rng)) for _ in range(2)]
    upright = np.array([[3.0, 1], [3, 7], [3, -2], [3, 0]])
    finds_labellings(student, [*three, *four, upright])


@check("impossible_labelling")
def labelling_at_random(student: Function, rng: Generator) -> None:
    """Works for four random points."""
    cells = [rng.choice(21 * 21, size=4, replace=False) for _ in range(4)]
    finds_labellings(student, [np.column_stack(np.divmod(cell, 21)) - 10.0 for cell in cells])
