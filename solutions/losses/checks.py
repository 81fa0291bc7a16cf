import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

SIGNS, BITS = (-1.0, 1.0), (0.0, 1.0)
LABELS = {"squared": (-2.5, 3.0), "logistic": SIGNS, "hinge": SIGNS, "cross_entropy": BITS}


def both_labels(rng: Generator, labels: tuple[float, float], m: int) -> np.ndarray:
    return rng.permutation(np.resize(labels, m))


def agree_on_scores(
    student: Function, reference: Function, rng: Generator, labels: tuple[float, float]
) -> None:
    # Each label meets scores of both signs, and then comes alone.
    y, scores = np.tile(labels, 4), rng.uniform(0.1, 4, size=8) * np.repeat([1, -1], 4)
    for rows in (rng.permutation(8), [0], [1, 5, 7]):
        assert_close(student(y[rows], scores[rows]), reference(y[rows], scores[rows]))


def agree_on_huge_scores(student: Function, rng: Generator, labels: tuple[float, float]) -> None:
    # Every size, so that a switch to a shortcut shows if it comes too early or too late.
    sizes = np.repeat([950, 712, 400, 90, 40, 20, 12, 6.2, 5.1], 2) * rng.uniform(1, 1.02, size=18)
    y, towards_label = np.tile(labels, 9), np.tile(SIGNS, 9)
    for margins in (-sizes, sizes):
        assert_close(student(y, towards_label * margins), np.logaddexp(0, -margins))


@check("squared_loss")
def squared_on_any_targets(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples, with errors of either sign and any size."""
    for m, scale in ((7, 2.0), (1, 1.0), (4, 50.0)):
        y = scale * rng.normal(size=m)
        scores = y + scale * rng.uniform(0.2, 2, size=m) * (-1) ** np.arange(m)
        assert_close(student(y, scores), reference(y, scores))


@check("logistic_loss")
def logistic_on_any_scores(student: Function, reference: Function, rng: Generator) -> None:
    """Works for both labels, on both sides of the boundary and on it."""
    agree_on_scores(student, reference, rng, SIGNS)
    assert_close(student(np.array(SIGNS), np.zeros(2)), np.log([2, 2]))


@check("logistic_loss")
def logistic_on_huge_scores(student: Function, rng: Generator) -> None:
    """Stays accurate for scores up to ±1000."""
    agree_on_huge_scores(student, rng, SIGNS)


@check("cross_entropy")
def entropy_on_any_probabilities(student: Function, reference: Function, rng: Generator) -> None:
    """Works for both labels and any number of examples."""
    for m in (8, 1):
        y, p = both_labels(rng, BITS, m), rng.uniform(0.05, 0.95, size=m)
        assert_close(student(y, p), reference(y, p))
    y, p = np.array([1.0, 0, 1]), np.array([0.02, 0.98, 0.5])
    assert_close(student(y, p), np.log([50, 50, 2]))


@check("cross_entropy")
def entropy_with_some_certain(student: Function, reference: Function, rng: Generator) -> None:
    """Handles certain predictions among uncertain ones."""
    y = np.array([0.0, 1, 1, 0, 1])
    p = np.concatenate([y[:2], rng.uniform(0.1, 0.9, size=3)])
    assert_close(student(y, p), reference(y, p))


@check("cross_entropy")
def entropy_when_nearly_certain(student: Function, rng: Generator) -> None:
    """Keeps growing as the true class's probability nears 0, with no ceiling from a clip."""
    tiny = rng.uniform(2e-5, 3e-5)
    # Loose enough for float32, and for the usual guard of 1e-6 or less against ln 0.
    assert_close(student(np.array(BITS), np.array([1 - tiny, tiny])), [-np.log(tiny)] * 2, atol=0.2)


@check("cross_entropy_from_scores")
def from_any_scores(student: Function, reference: Function, rng: Generator) -> None:
    """Works for both labels, on both sides of the boundary and on it."""
    agree_on_scores(student, reference, rng, BITS)
    assert_close(student(np.array(BITS), np.zeros(2)), np.log([2, 2]))


@check("cross_entropy_from_scores")
def from_huge_scores(student: Function, rng: Generator) -> None:
    """Stays accurate for scores up to ±1000."""
    agree_on_huge_scores(student, rng, BITS)


@check("total_cost")
def cost_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Adds up each of the four losses, for any number of examples and of features."""
    for m, n in ((8, 3), (4, 4), (1, 2), (5, 1)):
        X, theta = rng.uniform(-1, 1, size=(m, n)), rng.uniform(-2, 2, size=n)
        for loss, labels in LABELS.items():
            y = both_labels(rng, labels, m)
            assert_close(student(X, y, theta, loss), reference(X, y, theta, loss))


@check("total_cost")
def cost_of_the_hinge_table(student: Function) -> None:
    """Adds up hinge losses from beyond the margin, inside it and the wrong side."""
    assert_close(student(np.array([[2.0], [0.5], [-1]]), np.ones(3), np.ones(1), "hinge"), 2.5)


@check("total_cost")
def cost_of_huge_scores(student: Function, reference: Function, rng: Generator) -> None:
    """Stays accurate for scores up to ±1000."""
    X, theta = np.array([[1.0], [-1], [-0.9], [0.9]]), rng.uniform(900, 1000, size=1)
    for loss, labels in LABELS.items():
        y = np.tile(labels, 2)
        assert_close(student(X, y, theta, loss), reference(X, y, theta, loss))
