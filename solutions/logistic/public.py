import numpy as np

from grader import Function, assert_close, check

X = np.array([[1.0, 3.0], [1.0, 0.0], [1.0, 1.0]])
THETA = np.array([-1.0, 1.0])
# Two close rivals, far above the other scores and the row's mean.
WIDE = np.array([[-1000.0, 1000, 999, -1000], [-1000, -999, -1000, -999]])
WIDE_SHARES = [[0, 0.731059, 0.268941, 0], [0.134471, 0.365529, 0.134471, 0.365529]]
LOW, MIDDLE, HIGH = 0.0900306, 0.2447285, 0.6652410


@check("sigmoid")
def sigmoid_example(student: Function) -> None:
    """Gives the values of the worked example."""
    assert_close(student(np.array([0.0, 2.0, -1000.0])), [0.5, 0.880797, 0.0])


@check("sigmoid")
def sigmoid_of_a_huge_score(student: Function) -> None:
    """Gives 1 for a huge positive score."""
    assert_close(student(np.array([1000.0, -1.0])), [1.0, 0.268941])


@check("sigmoid")
def sigmoid_near_its_ends(student: Function) -> None:
    """Is accurate where it is close to 0 or 1."""
    assert_close(
        student(np.array([-9.0, -6.0, 6.0, 9.0])), [0.0001233946, 0.002472623, 0.9975274, 0.9998766]
    )


@check("logistic_probabilities")
def probabilities_example(student: Function) -> None:
    """Gives the probabilities of the worked example."""
    assert_close(student(X, THETA), [[0.119203, 0.880797], [0.731059, 0.268941], [0.5, 0.5]])


@check("logistic_probabilities")
def probabilities_far_away(student: Function) -> None:
    """Gives 0 and 1 for huge scores."""
    assert_close(student(np.array([[1.0], [-1.0]]), np.array([1000.0])), [[0.0, 1], [1, 0]])


@check("logistic_labels")
def labels_example(student: Function) -> None:
    """Gives the labels of the worked example."""
    assert_close(student(X, THETA, 0.4), [1, 0, 1])


@check("logistic_labels")
def labels_at_other_thresholds(student: Function) -> None:
    """Follows the threshold, and gives 1 to a probability that equals it."""
    assert_close(student(X, THETA, 0.5), [1, 0, 1])
    assert_close(student(X, THETA, 0.9), [0, 0, 0])


@check("logistic_labels")
def labels_near_and_far(student: Function) -> None:
    """Is right just either side of the threshold, and for huge scores."""
    # The first two probabilities are 0.6999 and 0.7001.
    scores = np.array([[0.8469], [0.8477], [1000.0], [-1000.0]])
    assert_close(student(scores, np.ones(1), 0.7), [0, 1, 1, 0])


@check("softmax")
def softmax_of_small_scores(student: Function) -> None:
    """Gives each row its own probabilities."""
    scores = np.array([[0.0, 1.0], [3.0, 1.0]])
    assert_close(student(scores), [[0.268941, 0.731059], [0.880797, 0.119203]])


@check("softmax")
def softmax_example(student: Function) -> None:
    """Gives the probabilities of the worked example."""
    scores = np.array([[0.0, 1.0, 2.0], [1002.0, 1000.0, 1001.0]])
    assert_close(student(scores), [[LOW, MIDDLE, HIGH], [HIGH, LOW, MIDDLE]])


@check("softmax")
def softmax_far_apart(student: Function) -> None:
    """Copes with scores 2000 apart in one row, and with a row near -1000."""
    assert_close(student(WIDE), WIDE_SHARES)


@check("softmax_probabilities")
def classes_example(student: Function) -> None:
    """Gives the probabilities of the worked example."""
    Theta = np.array([[2.0, -1.0], [1.0, 0.0], [0.0, 1.0]])
    assert_close(student(np.array([[1.0, 2.0]]), Theta), [[LOW, MIDDLE, HIGH]])


@check("softmax_probabilities")
def two_classes_as_logistic(student: Function) -> None:
    """Is logistic regression when there are two classes and class 0's weights are 0."""
    Theta = np.array([[0.0, 0.0], THETA])
    assert_close(student(X, Theta), [[0.119203, 0.880797], [0.731059, 0.268941], [0.5, 0.5]])


@check("softmax_probabilities")
def classes_of_huge_scores(student: Function) -> None:
    """Copes with scores up to ±1000."""
    assert_close(student(np.eye(2), WIDE.T), WIDE_SHARES)


@check("logistic_from_softmax")
def conversion_example(student: Function) -> None:
    """Gives the weights of the worked example."""
    assert_close(student(np.array([[2.0, -1.0], [1.0, 3.0]])), [-1.0, 4.0])
