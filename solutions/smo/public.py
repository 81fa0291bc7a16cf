import numpy as np

from grader import Function, as_array, as_tuple, assert_close, check

PAIR = np.array([-1.0, 1])
TRIPLE = np.array([1.0, 1, -1])
K_OF_THREE = np.array([[4.0, 2, -2], [2, 5, 1], [-2, 1, 3]])
SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SIX_LABELS = np.array([-1.0, -1, -1, 1, 1, 1])
TOL = 1e-4
# Any answer whose gap is within TOL is nearer to the optimum than this.
NEAR = 0.1


def fitted(student: Function, K: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    result = as_tuple(student(K, y, C, TOL), 2)
    alpha = as_array(result[0], y.shape)
    assert alpha.min() >= -1e-5, "Some α is negative."
    assert alpha.max() <= C + 1e-5, "Some α is above C."
    assert abs(y @ alpha) <= 1e-5, "Σ y·α is not 0."
    return alpha, float(as_array(result[1], ()))


@check("score_errors")
def errors_example(student: Function) -> None:
    """Gives the errors of the worked example."""
    assert_close(student(np.array([[1.0, 2], [2, 6]]), PAIR, np.array([0.5, 0.5]), -1.0), [0.5, 0])


@check("score_errors")
def errors_of_three(student: Function) -> None:
    """Takes three points with different α."""
    assert_close(student(K_OF_THREE, TRIPLE, np.array([0.1, 0.2, 0.3]), 0.5), [0.9, 0.4, 0.6])


@check("pair_bounds")
def bounds_example(student: Function) -> None:
    """Gives the bounds of the worked example."""
    alpha = np.array([0.3, 0.6, 0.9])
    assert_close(student(TRIPLE, alpha, 0, 1, 1.0), (0.0, 0.9))
    assert_close(student(TRIPLE, alpha, 0, 2, 1.0), (0.6, 1.0))


@check("pair_bounds")
def bounds_the_other_way(student: Function) -> None:
    """Takes a pair whose sum is above C, and a pair whose α_j is the smaller."""
    y, alpha = np.array([1.0, -1, 1, -1]), np.array([1.5, 1.8, 0.9, 0.6])
    assert_close(student(y, alpha, 2, 0, 2.0), (0.4, 2.0))
    assert_close(student(y, alpha, 0, 3, 2.0), (0.0, 1.1))


@check("pair_bounds")
def bounds_at_the_ends(student: Function) -> None:
    """Takes α that are already at 0 or C."""
    assert_close(student(TRIPLE, np.zeros(3), 1, 0, 2.0), (0.0, 0.0))
    assert_close(student(TRIPLE, np.array([2.0, 0, 2]), 2, 0, 2.0), (0.0, 2.0))


@check("pair_update")
def update_example(student: Function) -> None:
    """Gives the steps of the worked example."""
    K = np.array([[1.0, 2], [2, 7]])
    assert_close(student(K, PAIR, np.zeros(2), 0, 1, 1.0), [0.5, 0.5])
    assert_close(student(K, PAIR, np.zeros(2), 0, 1, 0.3), [0.3, 0.3])


@check("pair_update")
def update_within_a_class(student: Function) -> None:
    """Moves two α of one class, with and without reaching a bound."""
    assert_close(student(K_OF_THREE, TRIPLE, np.array([0.1, 0.4, 0.5]), 0, 1, 1.0), [0, 0.5, 0.5])
    K = np.array([[4.0, 1, 0], [1, 3, 0], [0, 0, 2]])
    assert_close(student(K, TRIPLE, np.array([0.9, 0.1, 1]), 0, 1, 1.0), [0.4, 0.6, 1])


@check("pair_update")
def update_across_classes(student: Function) -> None:
    """Moves an α of each class, from a start that is not 0."""
    alpha = np.array([0.1, 0.4, 0.5])
    assert_close(student(K_OF_THREE, TRIPLE, alpha, 1, 2, 1.0), [0.1, 7 / 30, 1 / 3])


@check("pair_update")
def update_with_no_room(student: Function) -> None:
    """Returns alpha as it was when the pair cannot move."""
    y, alpha = np.array([1.0, 1, -1, -1]), np.array([0, 0.5, 0.5, 0])
    assert_close(student(np.eye(4), y, np.zeros(4), 0, 1, 0.5), np.zeros(4))
    assert_close(student(np.eye(4), y, alpha, 1, 3, 0.5), alpha)


@check("pair_update")
def update_stopped_by_the_partner(student: Function) -> None:
    """Stops where α_i reaches a bound, although α_j could go further."""
    alpha = np.array([0.1, 0.4, 0.5])
    assert_close(student(K_OF_THREE / 10, TRIPLE, alpha, 2, 0, 1.0), [0.6, 0.4, 1.0])


@check("pair_update")
def update_by_a_tiny_step(student: Function) -> None:
    """Moves both α, however small the step is."""
    K = 1e6 * np.array([[1.0, 2], [2, 7]])
    assert_close(student(K, PAIR, np.zeros(2), 0, 1, 1.0), [5e-7, 5e-7], atol=0)


@check("best_intercept")
def intercept_example(student: Function) -> None:
    """Gives a b in the range of the worked example."""
    K, y = np.outer([1.0, 2, 4], [1.0, 2, 4]), np.array([-1.0, 1, 1])
    b = as_array(student(K, y, np.array([0.5, 0.5, 0])), ())
    assert -1.001 <= b <= 0.001, "b should be between -1 and 0."


@check("best_intercept")
def intercept_that_is_unique(student: Function) -> None:
    """Finds b where only one value is best, although alpha is not optimal."""
    x, y = np.array([1.0, 3, 7, 9, 15]), np.array([-1.0, -1, 1, 1, 1])
    assert_close(student(np.outer(x, x), y, np.array([0, 0.125, 0.125, 0, 0])), -2.5, atol=1e-3)


@check("best_intercept")
def intercept_far_from_the_optimum(student: Function) -> None:
    """Finds b when no support vector is on its edge, and when every α is 0."""
    x, y = np.array([1.0, 3, 7, 9, 15]), np.array([-1.0, -1, 1, 1, 1])
    b = as_array(student(np.outer(x, x), y, np.array([0, 0.01, 0, 0, 0.01])), ())
    assert -0.801 <= b <= -0.079, "b should be between -0.8 and -0.08."
    assert_close(student(np.outer(x, x), y, np.zeros(5)), 1.0, atol=1e-3)


@check("duality_gap")
def gap_example(student: Function) -> None:
    """Gives the gap of the worked example."""
    assert_close(student(np.array([[1.0, 2], [2, 6]]), PAIR, np.array([0.5, 0.5]), -1.0, 2.0), 0.75)


@check("duality_gap")
def gap_of_six_points(student: Function) -> None:
    """Gives 0 at the six points' optimum, and more when b is off."""
    K, alpha = SIX_POINTS @ SIX_POINTS.T, np.array([0, 2, 2, 4, 0, 0]) / 9
    assert_close(student(K, SIX_LABELS, alpha, -3.0, 3.0), 0.0, atol=1e-4)
    assert_close(student(K, SIX_LABELS, alpha, -2.5, 3.0), 3.0)


@check("fit_smo")
def smo_example(student: Function) -> None:
    """Solves the six points of the worked example."""
    found = fitted(student, SIX_POINTS @ SIX_POINTS.T, SIX_LABELS, 1.0)
    optimum = np.array([0, 2, 2, 4, 0, 0]) / 9, -3.0
    assert_close(found, optimum, "This is too far from the optimum.", atol=NEAR)


@check("fit_smo")
def smo_with_a_curved_boundary(student: Function) -> None:
    """Solves an RBF problem in which some α stop at C."""
    x, y = np.array([0.0, 1, 2, 3, 4, 6]), np.array([1.0, 1, -1, -1, 1, 1])
    found = fitted(student, 0.5 ** np.subtract.outer(x, x) ** 2, y, 1.25)
    optimum = [0.0, 1.095, 1.25, 1.25, 1.075, 0.33], 0.606
    assert_close(found, optimum, "This is too far from the optimum.", atol=NEAR)


@check("fit_smo")
def smo_with_every_alpha_at_c(student: Function) -> None:
    """Finds b when every α ends at C, so that no point need be on its edge."""
    X = np.array([[10.0, 10], [10, 11], [11, 10], [11, 11]])
    alpha, b = fitted(student, X @ X.T, np.array([-1.0, -1, 1, 1]), 0.2)
    assert_close(alpha, np.full(4, 0.2), "This is too far from the optimum.", atol=0.01)
    assert -5.01 <= b <= -3.39, "This is too far from the optimum."


@check("fit_smo")
def smo_when_progress_is_slow(student: Function) -> None:
    """Reaches the optimum even when that takes dozens of sweeps."""
    X = np.array([[-2.0, 0], [-2, -2], [4, 3], [-3, 4], [4, -2]])
    found = fitted(student, X @ X.T, np.array([-1.0, 1, -1, 1, 1]), 10.0)
    optimum = [10.0, 0.0, 6.424, 8.620, 7.804], 1.571
    assert_close(found, optimum, "This is too far from the optimum.", atol=0.01)


@check("fit_smo")
def smo_when_every_step_is_tiny(student: Function) -> None:
    """Goes on while the gap is above tol, although a whole sweep moves α by less than tol."""
    X = np.array([[-200.0, 0], [-200, -200], [400, 300], [-300, 400], [400, -200]])
    alpha, _b = fitted(student, X @ X.T, np.array([-1.0, 1, -1, 1, 1]), 0.001)
    # The dual's value is below Σ α, and at the optimum it is above 0.003.
    assert alpha.sum() > 0.0029, "It stops too soon: the gap is still above tol."
