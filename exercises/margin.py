"""The margin of a linear classifier

A linear classifier gives a point x the score f(x) = w·x + b, and predicts its sign.
The points that score 0 form the boundary, a line or plane at right angles to w.
The points that score +1 and -1 form the two edges, one on each side of it.
The strip between the edges is the margin, and an SVM makes it as wide as it can.

Moving one unit along w's direction changes the score by ‖w‖, the length of w.
So a short w means that the score changes slowly, and that the edges are far apart.

Each row of X is one point: X has shape (m, n) for m points with n features.
Every array is a numpy array of floats, and w is never all zeros.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/margin.py
"""

import numpy as np


def decision_values(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """The score f(x) = w·x + b of every row of X. Note the plus sign before b.

    X has shape (m, n) and w has shape (n,). Returns shape (m,).

    Example: X = [[2, 1], [0, 1]], w = [3, 4], b = -5 gives [5, -1],
    since 3·2 + 4·1 - 5 = 5 and 3·0 + 4·1 - 5 = -1.
    """
    raise NotImplementedError


def distance_to_boundary(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """How far each row of X is from the boundary f(x) = 0, whichever side it is on.

    The size of a score is the distance, measured in steps of 1/‖w‖.
    X has shape (m, n) and w has shape (n,). Returns shape (m,), never negative.

    Example: X = [[2, 1], [0, 1]], w = [3, 4], b = -5 gives [1, 0.2],
    since the scores are 5 and -1, and ‖w‖ = 5.
    """
    raise NotImplementedError


def margin_width(w: np.ndarray) -> float:
    """The width of the whole margin: the distance from the edge f = -1 to the edge f = +1.

    w has shape (n,), for any n. Returns one number.

    Example: w = [3, 4] gives 0.4. The score has to climb by 2, and climbs by 5 a unit.
    """
    raise NotImplementedError
