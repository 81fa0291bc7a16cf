import numpy as np

from grader import Function, assert_close, check

X = np.array([[1.0, 1, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1], [1, 1, 0]])
Y = np.array([1, 0, 1, 0, 1])
PRIORS = np.array([0.4, 0.6])
PROBABILITIES = np.array([[0.25, 0.5, 0.5], [0.8, 0.6, 0.2]])
# 400 features, of which only the first tells the classes apart.
RARE = np.full((2, 400), 0.01)
RARE[1, 0] = 0.02
NEARLY_CERTAIN = np.array([[0.0001, 0.9998], [0.0006, 0.9992]])


@check("bayes_rule")
def rule_example(student: Function) -> None:
    """Gives the posteriors of the worked example."""
    assert_close(student(np.array([0.9, 0.1]), np.array([0.2, 0.6])), [0.75, 0.25])


@check("bayes_rule")
def rule_for_three(student: Function) -> None:
    """Takes three classes, one of which cannot have produced x."""
    assert_close(student(np.array([0.5, 0.3, 0.2]), np.array([0.04, 0, 0.4])), [0.2, 0, 0.8])


@check("bayes_rule")
def rule_for_tiny_likelihoods(student: Function) -> None:
    """Gives posteriors that add up to 1, however tiny the likelihoods are."""
    assert_close(student(np.array([0.9, 0.1]), np.array([2e-22, 6e-22])), [0.75, 0.25])


@check("fit_naive_bayes")
def fit_example(student: Function) -> None:
    """Fits the worked example."""
    assert_close(student(X, Y, 1.0), (PRIORS, PROBABILITIES))


@check("fit_naive_bayes")
def fit_of_three_classes(student: Function) -> None:
    """Fits three classes, with a smoothing of one half."""
    wanted = [[0.75, 0.75, 0.25], [0.25, 0.75, 0.25], [0.625, 0.375, 0.375]]
    assert_close(student(X, np.array([0, 1, 2, 2, 2]), 0.5), ([0.2, 0.2, 0.6], wanted))


@check("fit_naive_bayes")
def fit_of_constant_features(student: Function) -> None:
    """Handles a feature that is always 1 and one that is always 0, with and without smoothing."""
    X, y = np.array([[1.0, 0, 1], [1, 0, 1], [1, 0, 0], [1, 0, 0]]), np.array([1, 0, 0, 0])
    assert_close(student(X, y, 0.0), ([0.75, 0.25], [[1, 0, 1 / 3], [1, 0, 1]]))
    assert_close(student(X, y, 2.0), ([0.75, 0.25], [[5 / 7, 2 / 7, 3 / 7], [0.6, 0.4, 0.6]]))


@check("bernoulli_log_joint")
def joint_example(student: Function) -> None:
    """Gives the log joints of the worked example."""
    assert_close(student(X[2:3], PRIORS, PROBABILITIES), [[-3.688879, -1.873403]])


@check("bernoulli_log_joint")
def joint_of_rare_features(student: Function) -> None:
    """Takes 400 features that are all present, or all absent."""
    rows = np.array([np.ones(400), np.zeros(400)])
    assert_close(student(rows, PRIORS, RARE), [[-1842.984, -1841.886], [-4.936425, -4.541112]])


@check("bernoulli_log_joint")
def joint_near_certainty(student: Function) -> None:
    """Takes probabilities very near 0 and 1 as they are."""
    rows = np.array([[1.0, 0], [1, 1], [0, 0]])
    assert_close(
        student(rows, np.array([0.7, 0.3]), NEARLY_CERTAIN),
        [[-18.08421, -15.75345], [-9.567215, -8.623354], [-8.873968, -8.335472]],
        atol=0.02,
    )


@check("naive_bayes_posteriors")
def posteriors_example(student: Function) -> None:
    """Gives the posteriors of the worked example."""
    assert_close(student(X[2:3], PRIORS, PROBABILITIES), [[0.139978, 0.860022]])


@check("naive_bayes_posteriors")
def posteriors_of_rare_features(student: Function) -> None:
    """Takes 400 features that are all present, or all absent."""
    rows = np.array([np.ones(400), np.zeros(400)])
    wanted = [[0.25, 0.75], [0.402439, 0.597561]]
    assert_close(student(rows[:1], PRIORS, RARE), wanted[:1], atol=0.005)
    assert_close(student(rows, PRIORS, RARE), wanted, atol=0.005)


@check("naive_bayes_posteriors")
def posteriors_beyond_doubt(student: Function) -> None:
    """Is right when one class is overwhelmingly likelier than the other."""
    X, probabilities = np.outer([1.0, 0], np.ones(600)), np.outer([0.05, 0.95], np.ones(600))
    assert_close(student(X, np.array([0.3, 0.7]), probabilities), [[0.0, 1], [1, 0]])


@check("naive_bayes_posteriors")
def posteriors_near_certainty(student: Function) -> None:
    """Takes probabilities very near 0 and 1 as they are."""
    rows = np.array([[1.0, 0], [1, 1], [0, 0]])
    assert_close(
        student(rows, np.array([0.7, 0.3]), NEARLY_CERTAIN),
        [[0.08860759, 0.9113924], [0.280121, 0.719879], [0.3685374, 0.6314626]],
        atol=0.02,
    )


@check("gaussian_log_joint")
def gaussian_example(student: Function) -> None:
    """Gives the log joints of the worked example."""
    means, variances = np.array([[1.0], [3]]), np.array([[4.0], [9]])
    wanted = [[-3.721524, -2.240694]]
    assert_close(student(np.array([[3.0]]), np.array([0.2, 0.8]), means, variances), wanted)


@check("gaussian_log_joint")
def gaussian_in_the_plane(student: Function) -> None:
    """Takes two features, and a point that is far from both classes."""
    points = np.array([[0.0, 1], [2, 0], [100, 1]])
    means, variances = np.array([[0.0, 1], [2, -1]]), np.array([[0.5, 2], [4, 0.25]])
    wanted = [[-2.754168, -10.848703], [-7.004168, -4.348703], [-10002.754, -1210.849]]
    assert_close(student(points, PRIORS, means, variances), wanted)


@check("gaussian_log_joint")
def gaussian_of_small_variances(student: Function) -> None:
    """Takes small variances as they are, with nothing added."""
    means, variances = np.array([[0.0], [0.1]]), np.array([[0.0006], [0.0009]])
    assert_close(
        student(np.array([[0.1]]), PRIORS, means, variances), [[-6.459272, 2.076794]], atol=1e-4
    )
