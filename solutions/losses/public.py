import numpy as np

from grader import Function, as_array, assert_close, check

SIGNS = np.array([1.0, -1.0])
BITS = np.array([1.0, 0.0])
SCORES = np.array([0.5, 2.0])
HUGE = np.array([-1000.0, 900.0])
# Every size, so that a switch to a shortcut shows if it comes too early or too late.
SIZES = np.array([-712.0, -40, -12, -6.2, -5.1, 0, 5.1, 6.2, 12, 1000])
LOSSES_BY_SIZE = [712, 40, 12.000006, 6.202027, 5.106078, 0.693147, 0.006078, 0.002027, 6e-6, 0]
X = np.array([[1.0, 1.0], [1.0, 2.0], [1.0, -3.0]])
Y = np.array([1.0, -1.0, 1.0])
THETA = np.array([1.0, -0.5])


@check("squared_loss")
def squared_example(student: Function) -> None:
    """Gives the losses of the worked example."""
    assert_close(student(np.array([3.0, -1.0]), np.array([0.0, -0.5])), [4.5, 0.125])


@check("squared_loss")
def squared_when_exact(student: Function) -> None:
    """Gives 0 for an exact prediction, and punishes a score beyond the target."""
    assert_close(student(np.ones(4), np.array([1.0, 2, 0.5, -1])), [0, 0.5, 0.125, 2])


@check("logistic_loss")
def logistic_example(student: Function) -> None:
    """Gives the losses of the worked example."""
    assert_close(student(SIGNS, SCORES), [0.474077, 2.126928])


@check("logistic_loss")
def logistic_far_wrong(student: Function) -> None:
    """Gives a finite loss for a huge score on the wrong side."""
    assert_close(student(SIGNS, HUGE), [1000.0, 900.0])


@check("logistic_loss")
def logistic_of_every_size(student: Function) -> None:
    """Stays accurate for scores of every size, on both sides."""
    assert_close(student(np.ones(10), SIZES), LOSSES_BY_SIZE)
    assert_close(student(-np.ones(10), -SIZES), LOSSES_BY_SIZE)


@check("cross_entropy")
def entropy_example(student: Function) -> None:
    """Gives the losses of the worked example."""
    assert_close(student(BITS, np.array([0.8, 0.9])), [0.223144, 2.302585])


@check("cross_entropy")
def entropy_when_certain(student: Function) -> None:
    """Gives 0 for a prediction that is certain and right."""
    assert_close(student(BITS, BITS), [0.0, 0.0])


@check("cross_entropy")
def entropy_when_badly_wrong(student: Function) -> None:
    """Is not capped or shifted by a guard when the true class is very unlikely."""
    # Loose enough for float32, and for the usual guard of 1e-6 or less against ln 0.
    assert_close(student(BITS, np.array([0.00002, 0.99998])), [10.81978, 10.81978], atol=0.1)


@check("cross_entropy_from_scores")
def from_scores_example(student: Function) -> None:
    """Gives the losses of the worked example."""
    assert_close(student(BITS, SCORES), [0.474077, 2.126928])


@check("cross_entropy_from_scores")
def from_scores_far_wrong(student: Function) -> None:
    """Gives a finite loss for a huge score on the wrong side."""
    losses = student(BITS, HUGE)
    # Clips differ, so no one known mistake could stand for them all.
    clipped = all(5 < loss < 800 for loss in as_array(losses, (2,)))
    assert not clipped, (
        "The loss has stopped growing. A clip, or a tiny number added to p, puts a ceiling on it."
    )
    assert_close(losses, [1000.0, 900.0])


@check("cross_entropy_from_scores")
def from_scores_of_every_size(student: Function) -> None:
    """Stays accurate for scores of every size, on both sides."""
    assert_close(student(np.ones(10), SIZES), LOSSES_BY_SIZE)
    assert_close(student(np.zeros(10), -SIZES), LOSSES_BY_SIZE)


@check("total_cost")
def cost_example(student: Function) -> None:
    """Gives the cost of the worked example."""
    assert_close(student(X, Y, THETA, "hinge"), 1.5)


@check("total_cost")
def cost_with_other_losses(student: Function) -> None:
    """Gives the same model's cost under the other three losses."""
    assert_close(student(X, Y, THETA, "squared"), 1.75)
    assert_close(student(X, Y, THETA, "logistic"), 1.246114)
    assert_close(student(X, np.array([1.0, 0.0, 1.0]), THETA, "cross_entropy"), 1.246114)


@check("total_cost")
def cost_with_a_negative_label(student: Function) -> None:
    """Takes each loss's own label for the other class."""
    theta = np.array([1.0, 0.5])
    assert_close(student(X, Y, theta, "hinge"), 4.5)
    assert_close(student(X, Y, theta, "logistic"), 3.302418)
    assert_close(student(X, np.array([1.0, 0.0, 1.0]), theta, "cross_entropy"), 3.302418)


@check("total_cost")
def cost_far_from_the_boundary(student: Function) -> None:
    """Gives a finite cost for huge scores, right or wrong."""
    far, theta = np.array([[1.0], [-1], [-0.9], [0.9]]), np.array([1000.0])
    assert_close(student(far, np.tile(SIGNS, 2), theta, "logistic"), 1800.0)
    assert_close(student(far, np.tile(BITS, 2), theta, "cross_entropy"), 1800.0)
