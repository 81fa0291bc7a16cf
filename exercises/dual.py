"""The dual problem: an SVM as a weighted sum of its training points

The primal problem looks for w and b. The dual problem is the same SVM, written with one
unknown α_i for each training point:

    minimise  ½ αᵀQα - Σ α_i      where  Q_ij = y_i y_j K(x_i, x_j),
    subject to  Σ y_i α_i = 0  and  0 ≤ α_i ≤ C.

Its solution gives the score f(z) = Σ y_i α_i K(x_i, z) + b, and says where each point lies:

    α_i = 0        y_i f(x_i) ≥ 1     on or beyond its edge; not a support vector
    0 < α_i < C    y_i f(x_i) = 1     exactly on its edge
    α_i = C        y_i f(x_i) ≤ 1     on its edge, inside the margin, or misclassified

The data appears only inside the kernel K, so any kernel can be put in. The linear SVM is the
special case K(x, z) = x·z, where the sum collapses to w·z + b with w = Σ y_i α_i x_i.

Each row of X is one point: X has shape (m, n). y holds -1 and +1, and y and alpha have shape
(m,). The array K has shape (m, m), with K[i, j] = K(x_i, x_j). alpha always means α itself.
scikit-learn's `dual_coef_` is something else: y_i α_i, for the support vectors only.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/dual.py
"""

import numpy as np


def primal_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float
) -> tuple[np.ndarray, float]:
    """The gradient of the primal objective ½‖w‖² + C · Σ max(0, 1 - y_i (w·x_i + b)).

    A hinge loss is flat beyond the edge, so only points with y·f(x) < 1 count. No point here is
    exactly on its edge, where the loss has a corner. The losses are summed, not averaged.
    Returns (by w, by b): the first has shape (n,), like w, and the second is one number.

    Set both to 0 and the dual appears: w = Σ y_i α_i x_i and Σ y_i α_i = 0, where α_i is C
    for a point that falls short of its edge, and 0 for a point beyond it.

    Example: X = [[2, 0], [1, 1], [0, 3]], y = [1, -1, -1], w = [3, -4], b = 0.5, C = 2 gives
    ([5, -2], 2). y·f(x) is 6.5, 0.5 and 11.5, so only the second point counts.
    """
    raise NotImplementedError


def dual_matrix(K: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The matrix Q of the dual problem. Returns shape (m, m).

    Example: K = [[1, 2], [2, 5]], y = [-1, 1] gives [[1, -2], [-2, 5]].
    An entry changes sign where its two points are in different classes.
    """
    raise NotImplementedError


def dual_objective(K: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> float:
    """The value ½ αᵀQα - Σ α_i that the dual problem minimises, for any alpha.

    Some books maximise its negative instead. Returns one number.

    Example: K = [[1, 2], [2, 5]], y = [-1, 1], alpha = [3, 3] gives 3,
    since αᵀQα = 9 - 18 - 18 + 45 = 18 and Σ α_i = 6.
    """
    raise NotImplementedError


def is_dual_feasible(y: np.ndarray, alpha: np.ndarray, C: float) -> bool:
    """Whether alpha meets every constraint of the dual problem. It need not be optimal.

    Sums of floats are rarely exact, so let each constraint be missed by up to 1e-6.

    Example: y = [-1, -1, 1], alpha = [0.1, 0.2, 0.3] gives True for C = 0.3, although
    -0.1 - 0.2 + 0.3 is -5.6e-17 in floats. It gives False for C = 0.25.
    """
    raise NotImplementedError


def weights_from_dual(
    X: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float
) -> tuple[np.ndarray, float]:
    """The w and b of a linear SVM, from an alpha that solves its dual problem.

    The dual has no b in it, so b has to come from a point whose score you know.
    At least one α_i is well between 0 and C, and any that is at 0 or C is exactly so.
    Several alpha can solve one problem; they all give the same w.
    Returns (w, b): w has shape (n,), and b is one number. Note the plus sign in w·x + b.

    Example: X = [[1, 1], [2, 1], [1, 2], [3, 3]], y = [-1, -1, -1, 1],
    alpha = [0, 2/9, 2/9, 4/9], C = 1 gives w = [2/3, 2/3] and b = -3,
    since [3, 3] has to score +1 and w·[3, 3] = 4.
    """
    raise NotImplementedError


def kernel_decision_values(
    X: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float, Z: np.ndarray, gamma: float
) -> np.ndarray:
    """The score f(z) of every row of Z, with the RBF kernel K(x, z) = exp(-gamma·‖x - z‖²).

    X, y and alpha describe the training points. Z has shape (k, n). Returns shape (k,).

    Example: X = [[0, 0], [2, 0]], y = [-1, 1], alpha = [2, 2], b = 0.5, Z = [[2, 0], [1, 3]],
    gamma = 0.25 gives [1.7642, 0.5]. The first is -2·exp(-1) + 2·exp(0) + 0.5. The second
    point is equally far from both training points, so their terms cancel.
    """
    raise NotImplementedError
