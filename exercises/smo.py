"""A kernel SVM from scratch, by sequential minimal optimisation (SMO)

Training an SVM means solving its dual problem:

    minimise  ½ αᵀQα - Σ α_i      where  Q_ij = y_i y_j K[i, j],
    subject to  Σ y_i α_i = 0  and  0 ≤ α_i ≤ C.

No α can move alone without breaking the sum, so SMO moves two at a time. With the others held
still, the pair can only slide along a line, on which the objective is a parabola. SMO jumps to
the parabola's lowest point, or as near as the bounds allow, and then takes another pair.

Accuracy cannot tell you that the problem is solved: a faulty solver often classifies well.
The duality gap can. Many answers come close enough, and any that does earns the marks.

K has shape (m, m), and holds the kernel between every two training points, so one solver serves
every kernel. y has shape (m,), and holds both -1 and +1. alpha has shape (m,), and is α itself,
without the labels. Training point k has the score f_k = Σ y_i α_i K[i, k] + b.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/smo.py
"""

import numpy as np


def score_errors(K: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float) -> np.ndarray:
    """Each training point's error E_k = f_k - y_k: its score minus its label. Shape (m,).

    Example: K = [[1, 2], [2, 6]], y = [-1, 1], alpha = [0.5, 0.5], b = -1 gives [0.5, 0],
    since the scores are -0.5 and 1. Both are classified correctly, yet one has an error.
    """
    raise NotImplementedError


def pair_bounds(y: np.ndarray, alpha: np.ndarray, i: int, j: int, C: float) -> tuple[float, float]:
    """The lowest and the highest value that α_j can take, when only α_i moves with it.

    y_i α_i + y_j α_j has to stay as it is, and both α have to stay between 0 and C.
    i and j are different row numbers, counted from 0. Returns (low, high).

    Example: y = [1, 1, -1], alpha = [0.3, 0.6, 0.9], C = 1. For i = 0 and j = 1 the sum
    α_0 + α_1 stays 0.9, which gives (0, 0.9). For i = 0 and j = 2 the difference α_2 - α_0
    stays 0.6, which gives (0.6, 1).
    """
    raise NotImplementedError


def pair_update(
    K: np.ndarray, y: np.ndarray, alpha: np.ndarray, i: int, j: int, C: float
) -> np.ndarray:
    """One step of SMO: a new alpha, with the best feasible values of α_i and α_j.

    The parabola's curvature is η = K[i, i] + K[j, j] - 2·K[i, j], which is above 0 in all our
    data. Its lowest point is at α_j + y_j (E_i - E_j) / η. Any b will do for the errors, since
    it cancels. Keep α_j within its bounds, and then move α_i to restore Σ y·α = 0.
    Take the step however small it is. Returns all of the new alpha, with shape (m,).

    Example: K = [[1, 2], [2, 7]], y = [-1, 1], alpha = [0, 0], i = 0, j = 1 has E = [1, -1]
    and η = 4. That gives [0.5, 0.5] for C = 1, and [0.3, 0.3] for C = 0.3.
    """
    raise NotImplementedError


def best_intercept(K: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> float:
    """A b that makes the total hinge loss Σ max(0, 1 - y_k f_k) least, for this alpha.

    alpha need not be optimal, so it does not tell you which points are on an edge. But the
    total is made of straight pieces, and bends only at a b that puts some point on its edge.
    A whole range of b can be equally good, and then any of them is right. Returns one number.

    Example: K = [[1, 2, 4], [2, 4, 8], [4, 8, 16]], y = [-1, 1, 1], alpha = [0.5, 0.5, 0]
    gives any b from -1 to 0. The scores are 0.5 + b, 1 + b and 2 + b, and the least total is 1.5.
    """
    raise NotImplementedError


def duality_gap(K: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float, C: float) -> float:
    """How much room for improvement a feasible alpha and a b can have, at most.

    The model's primal cost is P = ½‖w‖² + C · Σ max(0, 1 - y_k f_k), where ‖w‖² = αᵀQα.
    The dual gives D = Σ α_i - ½ αᵀQα, the negative of its objective. No model at all costs less
    than D, so the gap P - D is never negative, and is 0 only at the optimum. Returns one number.

    Example: K = [[1, 2], [2, 6]], y = [-1, 1], alpha = [0.5, 0.5], b = -1, C = 2 gives 0.75.
    αᵀQα is 0.75 and the hinge losses are 0.5 and 0, so P = 1.375 and D = 0.625.
    """
    raise NotImplementedError


def fit_smo(K: np.ndarray, y: np.ndarray, C: float, tol: float) -> tuple[np.ndarray, float]:
    """Train the SVM: a feasible alpha, and a b, whose duality gap is at most tol.

    Start from alpha = 0, which is feasible, and update pairs. Choose them as you like: m is at
    most 20, so sweeping over every pair again and again is quick enough. Some books stop when
    little changes, or when each point is nearly right. Here tol limits the gap itself.
    Each constraint may be missed by up to 1e-5. Returns (alpha, b).

    Example: X = [[1, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]] with K = X @ X.T,
    y = [-1, -1, -1, 1, 1, 1], C = 1 and tol = 1e-4 gives about
    alpha = [0, 0.222, 0.222, 0.444, 0, 0] and b = -3.
    """
    raise NotImplementedError
