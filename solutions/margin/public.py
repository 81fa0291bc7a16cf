import numpy as np

from grader import Function, assert_close, check

POINTS = np.array([[2.0, 1.0], [0.0, 1.0]])
W = np.array([3.0, 4.0])
SPACE = np.array([[1.0, 0.0, 2.0], [4.0, -1.0, 4.0]])
W_SPACE = np.array([2.0, -3.0, 6.0])


@check("decision_values")
def scores_example(student: Function) -> None:
    """Gives the scores of the worked example."""
    assert_close(student(POINTS, W, -5.0), [5.0, -1.0])


@check("decision_values")
def scores_in_space(student: Function) -> None:
    """Scores two points that have three features."""
    assert_close(student(SPACE, W_SPACE, 7.0), [21.0, 42.0])


@check("distance_to_boundary")
def distances_example(student: Function) -> None:
    """Gives the distances of the worked example."""
    assert_close(student(POINTS, W, -5.0), [1.0, 0.2])


@check("distance_to_boundary")
def distances_in_space(student: Function) -> None:
    """Measures two points that have three features."""
    assert_close(student(SPACE, W_SPACE, -28.0), [2.0, 1.0])


@check("margin_width")
def width_example(student: Function) -> None:
    """Gives the width of the worked example."""
    assert_close(student(W), 0.4)


@check("margin_width")
def width_in_space(student: Function) -> None:
    """Takes three weights, one of them negative."""
    assert_close(student(W_SPACE), 2 / 7)
