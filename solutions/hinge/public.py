import numpy as np

from grader import Function, assert_close, check

SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SIX_LABELS = np.array([-1.0, -1, -1, 1, 1, 1])


@check("hinge_loss")
def losses_example(student: Function) -> None:
    """Gives the losses of the worked example."""
    assert_close(student(np.array([1.0, -1, -1]), np.array([0.5, -2, 0.3])), [0.5, 0.0, 1.3])


@check("hinge_loss")
def losses_on_the_lines(student: Function) -> None:
    """Handles points on their own edge, on the boundary and on the other edge."""
    y, scores = np.array([1.0, -1, -1, 1]), np.array([1.0, -1, 0, -1])
    assert_close(student(y, scores), [0.0, 0.0, 1.0, 2.0])


@check("hinge_loss")
def losses_after_a_zero(student: Function) -> None:
    """Keeps the fractions of later losses when the first loss is 0."""
    assert_close(student(np.ones(3), np.array([1.1, 0.5, -1])), [0, 0.5, 2])


@check("soft_margin_objective")
def objective_example(student: Function) -> None:
    """Gives the objective of the worked example."""
    X, y = np.array([[2.0, 1], [0, 1], [1, 1]]), np.array([1.0, 1, -1])
    assert_close(student(X, y, np.array([3.0, 4]), -5.0, 2.0), 22.5)


@check("soft_margin_objective")
def objective_in_space(student: Function) -> None:
    """Takes two points that have three features, and a small C."""
    X, y = np.array([[1.0, 0, 2], [0, 3, -1]]), np.array([-1.0, 1])
    assert_close(student(X, y, np.array([2.0, -1, 1]), 0.5, 0.25), 5.5)


@check("soft_margin_objective")
def objective_of_six_points(student: Function) -> None:
    """Is right on six points: with no loss, with some, and with w = 0."""
    assert_close(student(SIX_POINTS, SIX_LABELS, np.full(2, 2 / 3), -3.0, 3.0), 4 / 9)
    assert_close(student(SIX_POINTS, SIX_LABELS, np.full(2, 0.5), -2.25, 3.0), 2.5)
    assert_close(student(SIX_POINTS, SIX_LABELS, np.zeros(2), 0.0, 0.5), 3.0)
