import numpy as np

from grader import Function, as_array, assert_close, check

# An accuracy may be rounded to 3 places. One point more or less is worth far more.
ROUNDING = 0.001
CS = np.array([1.0, 100])
SETTINGS = [
    ("linear", 1.0, "scale"),
    ("rbf", 1.0, "scale"),
    ("rbf", 1.0, 0.1),
    ("rbf", 1.0, 100.0),
    ("rbf", 100.0, "scale"),
    ("rbf", 0.01, "scale"),
]
# Right in training (of 210), right in testing (of 90), and support vectors.
COUNTS = [
    (174, 77, 76),
    (200, 86, 66),
    (178, 76, 86),
    (208, 85, 202),
    (202, 88, 34),
    (113, 37, 194),
]


def small_moons(n_samples: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """An even number of points on two noisy half circles. Importing scikit-learn takes a second."""
    random = np.random.RandomState(seed)
    angles = np.linspace(0, np.pi, n_samples // 2)
    upper = np.column_stack([np.cos(angles), np.sin(angles)])
    order = random.permutation(n_samples)
    X = np.vstack([upper, [1, 0.5] - upper])[order] + random.normal(0, 0.3, (n_samples, 2))
    return X, (order >= n_samples // 2).astype(int)


def same_table(table: np.ndarray, expected: np.ndarray) -> None:
    assert_close(table[:, :2], expected[:, :2], "The accuracies differ.", atol=ROUNDING)
    assert_close(table[:, 2], expected[:, 2], "The numbers of support vectors differ.", atol=2)


@check("scale_like_training")
def scaling_example(student: Function) -> None:
    """Gives both sets of the worked example."""
    sets = student(np.array([[1.0, 10], [3, 50]]), np.array([[4.0, 20], [2, 90]]))
    assert_close(sets, ([[-1.0, -1], [1, 1]], [[2, -0.5], [0, 3]]))


@check("scale_like_training")
def scaling_of_one_row(student: Function) -> None:
    """Takes three training rows and a single test row."""
    assert_close(
        student(np.array([[1.0], [2], [6]]), np.array([[4.0]])),
        ([[-0.9258201], [-0.46291], [1.38873]], [[0.46291]]),
    )


@check("scaled_svc_scores")
def scores_example(student: Function) -> None:
    """Gives the scores of the worked example."""
    X, Z = np.array([[100.0], [300]]), np.array([[300.0], [200], [150]])
    assert_close(student(X, np.array([0, 1]), Z, 10.0, 0.5), [1, 0, -0.645], atol=0.02)


@check("scaled_svc_scores")
def scores_in_two_units(student: Function) -> None:
    """Takes two features in different units, with gamma = "scale"."""
    X, y = np.array([[1.0, 200], [2, 500], [4, 100], [5, 400]]), np.array([0, 1, 0, 1])
    scores = student(X, y, np.array([[2.0, 450], [6, 150]]), 0.5, "scale")
    assert_close(scores, [0.418, -0.098], atol=0.02)


@check("moons_table")
def table_example(student: Function) -> None:
    """Gives the six rows of the worked example."""
    table = as_array(student(SETTINGS, 300, 0), (6, 3))
    expected = np.array(COUNTS) / [210, 90, 1]
    # One training point is almost on the linear boundary, and falls either way with the solver.
    if table[0, 0] > expected[0, 0] + ROUNDING:
        expected[0, 0] = 175 / 210
    same_table(table, expected)


@check("moons_table")
def table_of_few_moons(student: Function) -> None:
    """Takes another size and another seed."""
    table = as_array(student([("rbf", 30.0, 3.0), ("linear", 3.0, "scale")], 40, 25), (2, 3))
    same_table(table, np.array([[28, 12, 20], [24, 11, 12]]) / [28, 12, 1])


@check("cv_accuracy_grid")
def grid_example(student: Function) -> None:
    """Gives the grid of the worked example, with Cs and gammas in another order."""
    grid = student(*small_moons(24, 7), CS[::-1], np.array([1, 0.1, 10]), 3)
    assert_close(grid, np.array([[20, 15, 18], [17, 16, 18]]) / 24, atol=ROUNDING)


@check("tune_and_test")
def tuning_example(student: Function) -> None:
    """Gives the pair and the accuracy of the worked example."""
    X, y = small_moons(44, 152)
    result = student(X[:24], y[:24], X[24:], y[24:], CS, np.array([0.1, 2]), 3)
    assert_close(result, (100.0, 2.0, 0.8), atol=ROUNDING)


@check("tune_and_test")
def tuning_with_the_given_folds(student: Function) -> None:
    """Uses the given number of folds, and tests the winning pair even when it comes first."""
    # With 3 or 5 folds another pair wins, and no other pair has this test accuracy.
    X, y = small_moons(40, 443)
    result = student(X[:20], y[:20], X[20:], y[20:], CS, np.array([0.1, 2]), 2)
    assert_close(result, (1.0, 0.1, 0.8), atol=ROUNDING)
