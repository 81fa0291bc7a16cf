"""The hinge loss and the soft margin

A linear classifier gives a point the score f(x) = w·x + b, and each label y is -1 or +1.
The product y·f is positive when the prediction is right, and says how safely:

    y·f >= 1        on or beyond the edge of the point's own class
    0 < y·f < 1     on the right side of the boundary, but inside the margin
    y·f = 0         on the boundary
    y·f < 0         on the wrong side

A hard margin demands y·f >= 1 of every point, which overlapping classes cannot meet.
A soft margin lets a point fall short of 1, and charges for the shortfall. That shortfall is
the point's hinge loss, also called its slack. C sets the price, and the hard margin is the
special case in which the price is infinite.

Each row of X is one point: X has shape (m, n) for m points with n features.
Every array is a numpy array of floats. The points may all belong to one class.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/hinge.py
"""

import numpy as np


def hinge_loss(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each point's hinge loss: how far y·f falls short of 1, or 0 if it does not.

    y holds the labels and scores the values of f, both of shape (m,).
    Returns shape (m,): one loss for each point, not their total.

    Example: y = [1, -1, -1], scores = [0.5, -2, 0.3] gives [0.5, 0, 1.3],
    since y·f is 0.5, 2 and -0.3.
    """
    raise NotImplementedError


def soft_margin_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """What a soft-margin SVM minimises: ½‖w‖² + C · (the sum of the hinge losses).

    The first term is small when the margin is wide, and leaves b out. The second is small
    when few points intrude. The losses are added up, not averaged.
    X has shape (m, n), y has shape (m,), w has shape (n,), and C > 0. Returns one number.

    Example: X = [[2, 1], [0, 1], [1, 1]], y = [1, 1, -1], w = [3, 4], b = -5, C = 2 gives 22.5.
    The scores are 5, -1 and 2, so the losses are 0, 2 and 3, and ½·25 + 2·5 = 22.5.
    """
    raise NotImplementedError
