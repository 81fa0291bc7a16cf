import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SIX_W = np.array([2 / 3, 2 / 3])
# A square X hides a transpose, and one row or one column catches a dropped axis.
SHAPES = [(7, 3), (4, 4), (1, 5), (6, 1)]


def agree_on_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    for (m, n), side in zip(SHAPES, (1, -1, -1, 1), strict=True):
        X, w, b = rng.normal(size=(m, n)), rng.normal(size=n), side * rng.uniform(0.5, 2)
        assert_close(student(X, w, b), reference(X, w, b))


@check("decision_values")
def scores_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features."""
    agree_on_any_shape(student, reference, rng)


@check("decision_values")
def scores_of_six_points(student: Function) -> None:
    """Scores six points, three of which lie exactly on the edges."""
    assert_close(student(SIX_POINTS, SIX_W, -3.0), [-5 / 3, -1, -1, 1, 5 / 3, 5 / 3])


@check("distance_to_boundary")
def distances_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features."""
    agree_on_any_shape(student, reference, rng)


@check("distance_to_boundary")
def distances_on_every_side(student: Function) -> None:
    """Handles points on both sides of the boundary, and on it."""
    X = np.array([[1.0, 1], [1, 2], [4, 3]])
    assert_close(student(X, np.ones(2), -3.0), np.array([1, 0, 4]) / np.sqrt(2))


@check("distance_to_boundary")
def distances_ignore_scale(student: Function, reference: Function, rng: Generator) -> None:
    """Gives the same distances when w and b are scaled together."""
    X, w = rng.normal(size=(5, 2)), rng.uniform(0.5, 2, size=2)
    for scale in (0.01, -300.0):
        assert_close(student(X, scale * w, scale), reference(X, w, 1.0))


@check("margin_width")
def width_in_any_dimension(student: Function, reference: Function, rng: Generator) -> None:
    """Works for a weight vector of any length and size."""
    for n, scale in ((7, 1.0), (1, -3.0), (2, 0.01), (4, 20.0)):
        w = scale * rng.uniform(0.5, 2, size=n) * (-1) ** np.arange(n)
        assert_close(student(w), reference(w))


@check("margin_width")
def width_of_known_margins(student: Function) -> None:
    """Copes with equal weights, and with a weight of 0."""
    assert_close(student(SIX_W), 3 / np.sqrt(2))
    assert_close(student(np.ones(2)), np.sqrt(2))
    assert_close(student(np.array([0.0, -4.0])), 0.5)
