"""Shattering and the VC dimension

A labelling gives each point the label -1 or +1, so m points have 2^m labellings.
A line separates a labelling if every +1 is strictly on one side of it and every -1 strictly
on the other. No point may lie on the line. A set of points is shattered if each of its
labellings is separated by some line.

The VC dimension of a family of classifiers is the size of the largest set that it shatters.
For lines in the plane it is 3, which makes two claims: SOME set of three points is shattered,
though not every one is, and NO set of four points is. You will show both.
This is the special case n = 2 of a rule: linear classifiers on n features have VC dimension n + 1.

Each row of `points` is one point in the plane. Every array is a numpy array of floats.
The points that you are given have whole-number coordinates from -10 to 10, so sums and
products of them are exact. There are 1 to 8 of them, and several may lie on one line.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/vc_dimension.py
"""

import numpy as np


def is_separable(points: np.ndarray, labels: np.ndarray) -> bool:
    """Whether some line has all the +1 points strictly on one side, and the -1 on the other.

    Put another way: is there a direction w in which every +1 point has a larger w·x than every
    -1 point? If there is, one that works lies along, or at right angles to, the segment between
    some two of the points. Any exact method is fine, a linear program too; the gap may be thin.

    points has shape (m, 2) and labels has shape (m,). Returns True or False.
    If all the labels agree, the answer is True. A point may be listed more than once.

    Example: points = [[0, 0], [1, 1], [2, 2]] gives True for labels = [1, 1, -1], and False
    for labels = [1, -1, 1], since a side that holds both ends also holds the middle.
    """
    raise NotImplementedError


def is_shattered(points: np.ndarray) -> bool:
    """Whether lines separate every one of the 2^m labellings of these points.

    points has shape (m, 2), and a point may be listed more than once. Returns True or False.

    Example: points = [[0, 0], [1, 1]] gives True: all four labellings can be separated.
    points = [[0, 0], [1, 1], [2, 2]] gives False: two of the eight cannot.
    """
    raise NotImplementedError


def shattered_triple() -> np.ndarray:
    """Three points that lines shatter, which shows that the VC dimension is at least 3.

    Returns shape (3, 2). Any three points that work are accepted, whole numbers or not.

    Example: [[0, 0], [1, 1], [2, 2]] has the right shape, but is not shattered.
    """
    raise NotImplementedError


def impossible_labelling(points: np.ndarray) -> np.ndarray:
    """A labelling of four points that no line separates. There always is one.

    That is why the VC dimension is below 4. The points are distinct and come in any order,
    and they need not be the corners of a convex shape.
    points has shape (4, 2). Returns shape (4,), each entry -1 or +1. Any that works is accepted.

    Example: for the square [[0, 0], [1, 1], [1, 0], [0, 1]], one answer is [1, 1, -1, -1].
    That is XOR: each class is a diagonal, and the diagonals cross.
    """
    raise NotImplementedError
