import numpy as np

from grader import Function, assert_close, check

K = np.array([[1.0, 2], [2, 5]])
K_OF_THREE = np.array([[4.0, 2, -2], [2, 5, 1], [-2, 1, 3]])
PAIR = np.array([-1.0, 1])
TRIPLE = np.array([-1.0, -1, 1])
FOUR = np.array([-1.0, -1, -1, 1])
SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SIX_LABELS = np.array([-1.0, -1, -1, 1, 1, 1])
SIX_ALPHA = np.array([0, 2, 2, 4, 0, 0]) / 9


@check("primal_gradient")
def gradient_example(student: Function) -> None:
    """Gives the gradient of the worked example."""
    X, y = np.array([[2.0, 0], [1, 1], [0, 3]]), np.array([1.0, -1, -1])
    assert_close(student(X, y, np.array([3.0, -4]), 0.5, 2.0), ([5.0, -2], 2.0))


@check("primal_gradient")
def gradient_with_several_losses(student: Function) -> None:
    """Adds up points that are inside the margin and points that are misclassified."""
    X, y = np.array([[1.0, 0], [0, 1], [2, 1], [3, 0]]), np.array([1.0, 1, 1, -1])
    assert_close(student(X, y, np.array([-1.0, 2]), 0.5, 0.5), ([-2.5, 1.5], -1.0))


@check("primal_gradient")
def gradient_at_the_given_w(student: Function) -> None:
    """Decides which points count by the w that was given, and does not change it on the way."""
    # y·f(x) is 1.1, 0.9 and 1.5, so only the middle point counts.
    X = np.array([[1.0, 1], [1, -1], [2, 0]])
    assert_close(student(X, np.ones(3), np.array([0.5, 0.1]), 0.5, 2.0), ([-1.5, 2.1], -2.0))


@check("primal_gradient")
def gradient_without_a_loss(student: Function) -> None:
    """Gives w itself, and 0 for b, when no point has a loss."""
    assert_close(student(np.array([[-2.0], [3]]), PAIR, np.array([1.5]), 0.5, 2.0), ([1.5], 0.0))


@check("dual_matrix")
def matrix_example(student: Function) -> None:
    """Gives the matrix of the worked example."""
    assert_close(student(K, PAIR), [[1.0, -2], [-2, 5]])


@check("dual_matrix")
def matrix_of_three(student: Function) -> None:
    """Takes three points, two of them in one class."""
    assert_close(student(K_OF_THREE, TRIPLE), [[4.0, 2, 2], [2, 5, -1], [2, -1, 3]])


@check("dual_objective")
def objective_example(student: Function) -> None:
    """Gives the value of the worked example."""
    assert_close(student(K, PAIR, np.array([3.0, 3])), 3.0)


@check("dual_objective")
def objective_of_three(student: Function) -> None:
    """Takes three points with different α."""
    assert_close(student(K_OF_THREE, TRIPLE, np.array([0.1, 0.2, 0.3])), -0.305)


@check("dual_objective")
def objective_of_six_points(student: Function) -> None:
    """Gives the lowest value for six separable points, and 0 when every α is 0."""
    K = SIX_POINTS @ SIX_POINTS.T
    assert_close(student(K, SIX_LABELS, SIX_ALPHA), -4 / 9)
    assert_close(student(K, SIX_LABELS, np.zeros(6)), 0.0)


@check("is_dual_feasible")
def feasible_example(student: Function) -> None:
    """Accepts the worked example for C = 0.3, and refuses it for C = 0.25."""
    alpha = np.array([0.1, 0.2, 0.3])
    assert_close(student(TRIPLE, alpha, 0.3), True)
    assert_close(student(TRIPLE, alpha, 0.25), False)


@check("is_dual_feasible")
def feasible_on_both_counts(student: Function) -> None:
    """Accepts an α of 0, and refuses a negative α or classes out of balance."""
    assert_close(student(TRIPLE, np.array([0.0, 1, 1]), 4.0), True)
    assert_close(student(TRIPLE, np.array([-1.0, 2, 1]), 4.0), False)
    assert_close(student(TRIPLE, np.array([1.0, 1, 3]), 4.0), False)
    assert_close(student(TRIPLE, np.array([1.0, 1, 1]), 4.0), False)


@check("is_dual_feasible")
def feasible_without_support(student: Function) -> None:
    """Accepts an alpha that is all 0, all C, or all in between."""
    for alpha in (0.0, 2.0, 1.5):
        assert_close(student(SIX_LABELS, np.full(6, alpha), 2.0), True)


@check("is_dual_feasible")
def feasible_by_a_hair(student: Function) -> None:
    """Lets each constraint be missed by 1e-7, but not by 1e-4."""
    for miss, feasible in ((1e-7, True), (1e-4, False)):
        assert_close(student(TRIPLE, np.array([1, 1, 2 + miss]), 4.0), feasible)
        assert_close(student(TRIPLE, np.array([1, 1, 2 - miss]), 4.0), feasible)
        assert_close(student(TRIPLE, np.array([-miss, 1 + miss, 1]), 4.0), feasible)
        assert_close(student(TRIPLE, np.array([1, 1 + miss, 2 + miss]), 2.0), feasible)


@check("weights_from_dual")
def weights_example(student: Function) -> None:
    """Gives w and b of the worked example."""
    X = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3]])
    assert_close(student(X, FOUR, np.array([0, 2, 2, 4]) / 9, 1.0), ([2 / 3, 2 / 3], -3.0))


@check("weights_from_dual")
def weights_with_a_soft_margin(student: Function) -> None:
    """Finds b when a support vector is inside the margin."""
    X = np.array([[2.0, 4], [3, 1], [-1, 3], [0, 0]])
    y, alpha = np.array([1.0, -1, -1, -1]), np.array([0.2, 0.1, 0.1, 0])
    assert_close(student(X, y, alpha, 0.2), ([0.2, 0.4], -2.0))


@check("weights_from_dual")
def weights_from_several_solutions(student: Function) -> None:
    """Gives the same w and b for different solutions of one dual problem."""
    X, y = np.array([[0.0, 0], [0, 2], [2, 0], [2, 2]]), np.array([-1.0, -1, 1, 1])
    for t in (0, 0.2, 0.5):
        assert_close(student(X, y, np.array([t, 0.5 - t, t, 0.5 - t]), 10.0), ([1.0, 0.0], -1.0))


@check("weights_from_dual")
def weights_from_either_class(student: Function) -> None:
    """Finds b whichever class has the points on its edge."""
    X = np.array([[2.0, 4], [3, 1], [-1, 3], [0, 0]])
    y, alpha = np.array([-1.0, 1, 1, 1]), np.array([0.2, 0.1, 0.1, 0])
    assert_close(student(X, y, alpha, 0.2), ([-0.2, -0.4], 2.0))


@check("kernel_decision_values")
def kernel_scores_example(student: Function) -> None:
    """Gives the scores of the worked example."""
    X, Z = np.array([[0.0, 0], [2, 0]]), np.array([[2.0, 0], [1, 3]])
    assert_close(student(X, PAIR, np.array([2.0, 2]), 0.5, Z, 0.25), [1.764241, 0.5])


@check("kernel_decision_values")
def kernel_scores_on_a_line(student: Function) -> None:
    """Scores two points against three training points that have one feature."""
    X, Z = np.array([[0.0], [4], [1]]), np.array([[1.0], [3]])
    scores = student(X, TRIPLE, np.array([2.0, 1, 3]), -1.0, Z, 0.5)
    assert_close(scores, [0.775830, -1.222743])
