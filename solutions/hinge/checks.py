import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# A square X hides a transpose, and one row or one column catches a dropped axis.
SHAPES = [(7, 3), (4, 4), (1, 5), (6, 1)]


@check("hinge_loss")
def losses_in_every_region(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for both labels, wherever the points lie."""
    # Values of y·f from each stretch between the lines, once for each label.
    agreement = rng.uniform([-9, -1, 0, 0.9, 1, 2], [-2, 0, 0.9, 1, 1.1, 9], size=(2, 6)).ravel()
    y, order = np.repeat([1.0, -1.0], 6), rng.permutation(12)
    y, scores = y[order], (y * agreement)[order]
    assert_close(student(y, scores), reference(y, scores))


@check("hinge_loss")
def losses_of_one_class(student: Function) -> None:
    """Is right when all the points have one label, and for a huge loss."""
    assert_close(student(np.ones(5), np.array([2, 1, 0.5, 0, -1])), [0, 0, 0.5, 1, 2])
    assert_close(student(np.array([-1.0]), np.array([0.3])), [1.3])
    assert_close(student(-np.ones(2), np.array([2e4, -2e4])), [20001, 0])


@check("soft_margin_objective")
def objective_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features, and any C."""
    for (m, n), C in zip(SHAPES, (0.3, 2.5, 40.0, 7.0), strict=True):
        X, w = rng.normal(size=(m, n)), rng.uniform(0.5, 2, size=n) * (-1) ** np.arange(n)
        b = (-1) ** m * rng.uniform(0.5, 2)
        # Every other point is on the wrong side, so that there is always a loss to pay.
        y = np.where(X @ w + b > 0, -1.0, 1.0) * (-1) ** np.arange(m)
        assert_close(student(X, y, w, b, C), reference(X, y, w, b, C))
