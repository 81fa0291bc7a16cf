"""The widest margin, and the points that hold it in place

A linear SVM scores a point by f(x) = w·x + b, and its margin is 2/‖w‖ wide. With a hard
margin it minimises ½‖w‖² while every point keeps y·f(x) ≥ 1: on its own edge or beyond it.
A soft margin lets points fall short, and charges C times the sum of their hinge losses.
On classes that a line can separate, the hard margin is the special case of a large enough C.

The fit gives each training point a coefficient α ≥ 0. Points with α > 0 are the support
vectors, and f is built from them alone. A point with y·f(x) > 1 is never one of them, a point
with y·f(x) < 1 always is, and a point on its edge usually is.

Use scikit-learn here: `from sklearn.svm import SVC`. Its solver stops a little short of the
exact answer, so weights, widths and scores need only be right to about 2%; its default `tol`
is good enough. Use the features as they are given, without scaling them.

Each row of X is one point: X has shape (m, n). y has shape (m,), and holds both -1 and +1.
The examples use these six points:

    X = [[1, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]]      y = [-1, -1, -1, 1, 1, 1]

Check your work:  pytest exercises/hard_margin.py
"""

import numpy as np


def fit_hard_margin(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b of the hard-margin SVM, for classes that a line or plane separates.

    SVC has no switch for a hard margin, but any C of 1000 or more gives one on this data.
    Returns (w, b): w has shape (n,), and b is one number. Note the plus sign in w·x + b.

    Example: the six points give w = [2/3, 2/3] and b = -3, the boundary x1 + x2 = 4.5.
    """
    raise NotImplementedError


def support_vector_rows(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """Which rows of X are the support vectors of the linear SVM with this C.

    Returns their row numbers, counted from 0, in any order. The data has no borderline point.

    Example: the six points with C = 1000 give [1, 2, 3]. Those three lie on the edges, and
    have no hinge loss. With C = 0.01 the margin is so wide that all six are support vectors.
    """
    raise NotImplementedError


def margin_widths_by_c(X: np.ndarray, y: np.ndarray, Cs: np.ndarray) -> np.ndarray:
    """The width of the linear SVM's margin, from edge to edge, for each C in Cs.

    A larger C never widens the margin, but it does not always narrow it.
    Cs has shape (k,). Returns shape (k,), in the same order.

    Example: the six points with Cs = [0.1, 0.4, 1, 1000] give [3.536, 2.357, 2.121, 2.121].
    From C = 4/9 on, no point is inside the margin, so a higher charge changes nothing.
    """
    raise NotImplementedError


def refit_on_support(
    X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float, gamma: float | str
) -> tuple[np.ndarray, np.ndarray]:
    """Does the model change if every point but the support vectors is deleted? Try it.

    Fit an SVC with the RBF kernel, this C and this gamma. Then fit a second one, with the very
    same arguments, to the first one's support vectors alone. gamma is a number or "scale".
    A number fixes the kernel. "scale" is worked out from whatever data a model is fitted to,
    so deleting points changes the kernel itself.

    Z has shape (k, n). Returns (before, after), each of shape (k,): the scores f(z) that the
    first and the second model give to the rows of Z.

    Example: the six points with Z = [[1, 1], [4, 3]], C = 10 and gamma = 0.1 give
    before = [-1.439, 1.295] and after = [-1.439, 1.295]: nothing has changed.
    """
    raise NotImplementedError
