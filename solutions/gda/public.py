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


@check("class_means")
def means_with_zeros_and_repeats(student: Function) -> None:
    """Counts a point at the origin, and a repeated point, like any other."""
    X = np.array([[3.0, 1], [0, 0], [3, 1], [5, -1], [0, 4]])
    assert_close(student(X, np.array([1, 0, 1, 0, 1])), [[2.5, -0.5], [2, 2]])


@check("shared_covariance")
def covariance_example(student: Function) -> None:
    """Gives the covariance of the worked example."""
    assert_close(student(X, Y), [[0.8, 0.8], [0.8, 2.8]])


@check("shared_covariance")
def covariance_in_space(student: Function) -> None:
    """Takes three features, and a class with a single point."""
    assert_close(student(X_SPACE, Y_SPACE), [[1.5, 2.25, 0.75], [2.25, 4.5, 0], [0.75, 0, 1.5]])


@check("shared_covariance")
def covariance_without_spread(student: Function) -> None:
    """Gives 0 for a feature that is constant within each class."""
    X = np.array([[1.0, 7], [5, 2], [3, 7], [2, 2], [8, 2]])
    assert_close(student(X, np.array([0, 1, 0, 1, 1])), [[4.0, 0], [0, 0]])


@check("shared_covariance")
def covariance_on_a_line_or_negative(student: Function) -> None:
    """Takes one feature, and two of which one falls as the other rises."""
    assert_close(student(X[:, :1], Y), [[0.8]])
    assert_close(student(X * [1, -1], Y), [[0.8, -0.8], [-0.8, 2.8]])


@check("gda_boundary")
def boundary_example(student: Function) -> None:
    """Gives the boundary of the worked example."""
    assert_close(student(*MODEL), [-6.901388, 3, -2])


@check("gda_boundary")
def boundary_on_a_line(student: Function) -> None:
    """Takes one feature, with class 1 on the left."""
    assert_close(student(*ON_A_LINE), [1.613706, -1.5])


@check("gda_boundary")
def boundary_of_special_models(student: Function) -> None:
    """Handles equal priors, equal means, and a tiny covariance."""
    means, covariance = np.array([[1.0, 2], [3, -2]]), np.array([[2.0, -1], [-1, 2]])
    assert_close(student(0.5, means, covariance), [0.0, 0, -2], atol=1e-3)
    assert_close(student(0.8, means[[0, 0]], covariance), [np.log(4), 0, 0], atol=1e-3)
    assert_close(student(0.5, means / 100, covariance / 10**4), [0.0, 0, -200], atol=0.02)


@check("gda_posterior")
def posterior_example(student: Function) -> None:
    """Gives the posteriors of the worked example."""
    assert_close(student(np.array([[3.0, 0.5], [2, 0]]), *MODEL), [0.75, 0.288765])


@check("gda_posterior")
def posterior_far_away(student: Function) -> None:
    """Is right for a point so far away that both densities round to 0."""
    assert_close(student(np.array([[43.0, 60.5], [3, 0.5]]), *MODEL), [0.75, 0.75], atol=1e-3)


@check("gda_posterior")
def posterior_on_a_line(student: Function) -> None:
    """Takes one feature, and points deep inside either class."""
    assert_close(student(np.array([[2.0], [-25], [28]]), *ON_A_LINE), [0.2, 1, 0])
