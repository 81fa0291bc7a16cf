import numpy as np

from grader import Function, assert_close, check


@check("fit_normal_equation")
def fit_example(student: Function) -> None:
    """Fits the line of the worked example."""
    assert_close(student(np.array([[0.0], [1], [3]]), np.array([3.0, 0, 8])), [1.0, 2.0])


@check("fit_normal_equation")
def fit_of_a_plane(student: Function) -> None:
    """Fits a plane to five points that have two features."""
    X = np.array([[0.0, 0], [2, 0], [0, 1], [2, 1], [-1, -1]])
    assert_close(student(X, np.array([5.0, 7, 0, 6, 5])), [4.0, 2.0, -3.0])


@check("fit_normal_equation")
def fit_of_special_data(student: Function) -> None:
    """Copes with a constant y, with a repeated point, and with a feature that is tiny."""
    X = np.array([[-1.0], [1], [1], [3]])
    assert_close(student(X, np.full(4, 7.0)), [7.0, 0.0], atol=1e-3)
    assert_close(student(X, np.array([0.0, 1, 5, 2])), [1.5, 0.5], atol=1e-3)
    assert_close(student(X / 10, np.array([0.0, 1, 5, 2])), [1.5, 5.0], atol=1e-3)


@check("predict_linear")
def predictions_example(student: Function) -> None:
    """Gives the predictions of the worked example."""
    assert_close(student(np.array([[1.0, 2], [0, -1]]), np.array([5.0, 3, -2])), [4.0, 7.0])


@check("predict_linear")
def predictions_on_a_line(student: Function) -> None:
    """Predicts for three points that have one feature."""
    assert_close(student(np.array([[0.0], [1], [3]]), np.array([-4.0, 2])), [-4.0, -2.0, 2.0])


@check("predict_linear")
def predictions_with_ones(student: Function) -> None:
    """Treats a feature that happens to be 1 everywhere like any other."""
    assert_close(student(np.array([[1.0, 2], [1, -3]]), np.array([10.0, 4, 1])), [16.0, 11.0])
