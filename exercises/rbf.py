"""The RBF kernel and gamma

A kernel says how alike two points are. The RBF (or Gaussian) kernel looks only at the
straight-line distance between them:

    K(x, z) = exp(-γ ‖x - z‖²)

It is 1 when the points coincide, and fades towards 0 as they move apart. Note the square.
The positive number γ (gamma) sets how fast: the larger it is, the shorter the reach of each
point. Some books write the same kernel with a width σ, where γ = 1/(2σ²). We use γ.

An SVM that swaps each dot product for this kernel can draw curved boundaries. The linear SVM
is the special case whose kernel is the dot product itself.

Each row of X is one point: X has shape (m, n) for m points with n features.
Every array is a numpy array of floats.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/rbf.py
"""

import numpy as np


def rbf_kernel(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """The kernel between every row of X and every row of Z.

    X has shape (m, n) and Z has shape (k, n); m and k may differ.
    Returns shape (m, k), whose entry [i, j] is K(X[i], Z[j]).

    Example: X = [[0, 0], [1, 1]], Z = [[1, 1], [2, 0]], gamma = 0.5 gives about
    [[0.368, 0.135], [1, 0.368]], since the squared distances are [[2, 4], [0, 2]].
    """
    raise NotImplementedError


def gamma_scale(X: np.ndarray) -> float:
    """The γ that scikit-learn calls 'scale': 1 / (number of features · variance of X).

    It suits the kernel's reach to the spread of the data. The variance is that of all m·n
    entries, pooled into one list: their mean squared distance from their one mean, dividing
    by m·n and not by m·n - 1.
    X has shape (m, n), and its entries are never all equal. Returns one number.

    Example: X = [[0, 4], [1, 5], [2, 6]] gives 3/28, about 0.107.
    The six entries have mean 3 and variance 28/6, and there are 2 features.
    """
    raise NotImplementedError
