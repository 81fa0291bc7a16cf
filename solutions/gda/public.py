import numpy as np

from grader import Function, assert_close, check

X = np.array([[0.0, 0], [4, 4], [2, 0], [6, 8], [1, 3]])
Y = np.array([0, 1, 0, 1, 0])
X_SPACE = np.array([[1.0, 2, 0], [7, 0, -2], [4, 5, 3], [1, -1, 3]])
Y_SPACE = np.array([1, 0, 1, 1])
MODEL = (0.75, np.array([[1.0, 0], [5, 1]]), np.array([[2.0, 1], [1, 1]]))
ON_A_LINE = (0.2, np.array([[5.0], [-1]]), np.array([[4.0]]))


@check("class_prior")
def prior_example(student: Function) -> None:
    """Gives the prior of the worked example."""
    assert_close(student(Y), 0.4)


@check("class_prior")
def prior_of_a_majority(student: Function) -> None:
    """Gives the prior when class 1 is the larger one."""
    assert_close(student(Y_SPACE), 0.75)


@check("class_means")
def means_example(student: Function) -> None:
    """Gives the means of the worked example."""
    assert_close(student(X, Y), [[1.0, 1], [5, 6]])


@check("class_means")
def means_in_space(student: Function) -> None:
    """Takes three features, and a class with a single point."""
    assert_close(student(X_SPACE, Y_SPACE), [[7.0, 0, -2], [2, 2, 2]])


@check("shared_covariance")
def covariance_example(student: Function) -> None:
    """Gives the covariance of the worked example."""
    assert_close(student(X, Y), [[0.8, 0.8], [0.8, 2.8]])


@check("shared_covariance")
def covariance_in_space(student: Function) -> None:
    """Takes three features, and a class with a single point."""
    assert_close(student(X_SPACE, Y_SPACE), [[1.5, 2.25, 0.75], [2.25, 4.5, 0], [0.75, 0, 1.5]])


@check("gda_boundary")
def boundary_example(student: Function) -> None:
    """Gives the boundary of the worked example."""
    assert_close(student(*MODEL), [-6.901388, 3, -2])


@check("gda_boundary")
def boundary_on_a_line(student: Function) -> None:
    """Takes one feature, with class 1 on the left."""
    assert_close(student(*ON_A_LINE), [1.613706, -1.5])


@check("gda_posterior")
def posterior_example(student: Function) -> None:
    """Gives the posteriors of the worked example."""
    assert_close(student(np.array([[3.0, 0.5], [2, 0]]), *MODEL), [0.75, 0.288765])


@check("gda_posterior")
def posterior_far_away(student: Function) -> None:
    """Is right for a point so far away that both densities round to 0."""
    assert_close(student(np.array([[43.0, 60.5], [3, 0.5]]), *MODEL), [0.75, 0.75], atol=1e-3)
