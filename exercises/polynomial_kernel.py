"""The kernel trick, with a kernel whose features can be written out

Classes that no line separates can often be separated after each point x is mapped to a longer
vector of features φ(x). The dual problem and the score use points only through inner products,
so φ itself is never needed. A function that gives φ(x)·φ(z) straight from x and z will do.
Such a function is a kernel, and using it in place of φ is the kernel trick.

The polynomial kernel is K(x, z) = (x·z + coef0)^degree. Multiply it out, and every term is
something of x times the same thing of z: those things are the features. The linear kernel is
the special case degree = 1, coef0 = 0. scikit-learn's form is (gamma·x·z + coef0)^degree,
which is this one only if you set gamma = 1.

A kernel has many feature maps, since reordering, negating or rotating the features leaves their
inner products alone. So yours are checked by their inner products, and any that works is right.

Each row of X is one point: X has shape (m, n). Every array is a numpy array of floats,
and coef0 is never negative.

Write these yourself: calling sklearn here earns no marks.
Check your work:  pytest exercises/polynomial_kernel.py
"""

import numpy as np


def poly_kernel(X: np.ndarray, Z: np.ndarray, degree: int, coef0: float) -> np.ndarray:
    """The kernel (x·z + coef0)^degree between every row x of X and every row z of Z.

    X has shape (m, n) and Z has shape (k, n). degree is 1 or more. Returns shape (m, k).

    Example: X = [[1, 2]], Z = [[3, 1], [3, 4]], degree = 2 gives [[25, 121]] for coef0 = 0,
    and [[36, 144]] for coef0 = 1, since the inner products are 5 and 11.
    """
    raise NotImplementedError


def quadratic_features(X: np.ndarray) -> np.ndarray:
    """A feature map φ for points in the plane, with φ(x)·φ(z) = (x·z)² for every x and z.

    X has shape (m, 2). Returns shape (m, p): row i is φ of row i, and depends on no other row.
    Three features are enough, but you may use more.

    Example: for X = [[1, 2], [3, 1]], the two rows that you return have the inner product 25.
    Written out, that is (1·3 + 2·1)² = 9 + 12 + 4.
    """
    raise NotImplementedError


def quadratic_features_with_constant(X: np.ndarray, coef0: float) -> np.ndarray:
    """A feature map φ in any dimension, with φ(x)·φ(z) = (x·z + coef0)² for every x and z.

    X has shape (m, n), for any n. Returns shape (m, p): row i is φ of row i alone.
    (n + 1)(n + 2)/2 features are enough, but you may use more. Their number grows with n²,
    while the kernel still costs a single inner product of length n.

    Example: for X = [[1, 2], [3, 4]] and coef0 = 1, the two rows that you return have the inner
    product 144. Written out, that is (1·3 + 2·4 + 1)² = 9 + 48 + 64 + 6 + 16 + 1.
    """
    raise NotImplementedError


def score_as_quadratic(
    X: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float, coef0: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """A degree-2 SVM without its training points: f(z) = zᵀAz + v·z + c.

    The SVM's score is f(z) = Σ y_i α_i (x_i·z + coef0)² + b. Collect its terms by their degree
    in z. The boundary f = 0 is flat among the features, and in the plane it is a conic, such as
    an ellipse. y holds -1 and +1, y and alpha have shape (m,), and Σ y_i α_i = 0.

    Returns (A, v, c), with shapes (n, n) and (n,), and one number. A need not be symmetric.

    Example: X = [[1, 0], [1, 2]], y = [-1, 1], alpha = [0.5, 0.5], b = -4, coef0 = 3 gives
    A = [[0, 1], [1, 2]], v = [0, 6] and c = -4: f(z) = 2·z1·z2 + 2·z2² + 6·z2 - 4.
    """
    raise NotImplementedError
