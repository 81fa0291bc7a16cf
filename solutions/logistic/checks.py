import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# Square shapes hide a transpose, and one row or one column catches a dropped axis.
SHAPES = [(7, 3), (2, 2), (1, 4), (5, 1)]
SIDES = np.array([1.0, -1, -1, 1])


def wide_rows(rng: Generator) -> np.ndarray:
    """The last row has two close rivals far above its mean, which a clip would make equal."""
    sides = np.array([[-1.0, 1, -1, 0], [1, -1, -1, 1], [-1, 1, 1, -1]])
    return rng.integers(900, 1000) * sides + np.outer([0, 0, 1], [0, 1, 0, 0])


@check("sigmoid")
def sigmoid_of_any_scores(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of scores, of either sign."""
    for z in (SIDES * rng.uniform(0.1, 3, 4), rng.uniform(-9, 9, 12), rng.uniform(0.1, 3, 1)):
        assert_close(student(z), reference(z))


@check("sigmoid")
def sigmoid_of_huge_scores(student: Function, rng: Generator) -> None:
    """Stays accurate for scores up to ±1000."""
    for low, high in ((800, 1000), (20, 100)):
        assert_close(student(SIDES * rng.uniform(low, high, 4)), (SIDES + 1) / 2)


@check("logistic_probabilities")
def probabilities_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples and of features."""
    for m, n in SHAPES:
        X, theta = rng.normal(size=(m, n)), rng.uniform(-1.5, 1.5, n)
        assert_close(student(X, theta), reference(X, theta))


@check("logistic_probabilities")
def probabilities_of_huge_scores(student: Function, rng: Generator) -> None:
    """Stays accurate for scores up to ±1000."""
    got = student(SIDES[:, None], rng.uniform(800, 1000, 1))
    assert_close(got, [[0.0, 1], [1, 0], [1, 0], [0, 1]])


@check("logistic_labels")
def labels_around_the_threshold(student: Function, rng: Generator) -> None:
    """Changes label exactly at the threshold, for any number of examples and of features."""
    for (m, n), low in zip(SHAPES, (0.1, 0.7, 0.3, 0.6), strict=True):
        threshold, theta = rng.uniform(low, low + 0.1), rng.uniform(0.5, 2, n) * SIDES[-n:]
        labels = rng.permutation(np.arange(m) % 2)
        p = threshold + (2 * labels - 1) * rng.uniform(1e-4, 3e-4, m)
        # Slide each point along theta until it has the probability that it was dealt.
        X = rng.normal(size=(m, n))
        X += np.outer(np.log(p / (1 - p)) - X @ theta, theta / (theta @ theta))
        assert_close(student(X, theta, threshold), labels)


@check("logistic_labels")
def labels_of_huge_scores(student: Function, rng: Generator) -> None:
    """Stays accurate for scores up to ±1000."""
    assert_close(student(SIDES[:, None], rng.uniform(800, 1000, 1), 0.7), [1, 0, 0, 1])


@check("softmax")
def softmax_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples and of classes."""
    for shape in [(4, 4), *SHAPES]:
        scores = rng.uniform(-3, 3, shape)
        assert_close(student(scores), reference(scores))


@check("softmax")
def softmax_ignores_a_shift(student: Function, reference: Function, rng: Generator) -> None:
    """Gives the same probabilities when a row's scores all move by up to ±1000."""
    # Eighths, which float32 still holds exactly at this size.
    scores = rng.integers(-24, 25, size=(4, 3)) / 8
    assert_close(student(scores + np.array([[990], [0], [-990], [100]])), reference(scores))


@check("softmax")
def softmax_of_a_wide_row(student: Function, reference: Function, rng: Generator) -> None:
    """Copes with scores near +1000 and -1000 in the same row."""
    scores = wide_rows(rng)
    assert_close(student(scores), reference(scores))


@check("softmax_probabilities")
def classes_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples, of features and of classes."""
    for m, n, classes in ((3, 3, 3), (6, 2, 4), (1, 4, 2), (5, 1, 3)):
        X, Theta = rng.normal(size=(m, n)), rng.uniform(-1.5, 1.5, (classes, n))
        assert_close(student(X, Theta), reference(X, Theta))


@check("softmax_probabilities")
def classes_ignore_a_shift(student: Function, reference: Function, rng: Generator) -> None:
    """Gives the same probabilities when one huge vector is added to every class's weights."""
    X, Theta = np.array([[1.0, 0], [0, 1], [1, 1]]), rng.integers(-8, 9, (3, 2)) / 4
    assert_close(student(X, Theta + np.array([900, -900])), reference(X, Theta))


@check("softmax_probabilities")
def classes_far_apart(student: Function, reference: Function, rng: Generator) -> None:
    """Copes with scores near +1000 and -1000 for the same example."""
    given = (np.eye(3), wide_rows(rng).T)
    assert_close(student(*given), reference(*given))


@check("logistic_from_softmax")
def conversion_of_any_length(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of features."""
    for n in (5, 2, 1):
        Theta = rng.normal(size=(2, n))
        assert_close(student(Theta), reference(Theta))
