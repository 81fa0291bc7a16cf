import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# A square X hides a transpose, and one row or one column catches a dropped axis.
SHAPES = [(7, 3), (4, 4), (1, 3), (5, 1)]
LINE = np.array([[1.0, 1], [1, 2], [1, 3]])
HEIGHTS = np.array([2.0, 3, 5])


def data(rng: Generator, m: int, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Bounded, so that no rate drawn here diverges and magnifies rounding errors."""
    X = rng.uniform(0.3, 1.2, size=(m, n)) * rng.choice([-1, 1], size=(m, n))
    return X, rng.uniform(-3, 3, size=m), rng.uniform(-1, 1, size=n)


def shuffled(rng: Generator, m: int) -> np.ndarray:
    """One cycle through all the rows, so that no row keeps its place."""
    cycle = rng.permutation(m)
    return np.roll(cycle, 1)[np.argsort(cycle)]


@check("least_squares_gradient")
def gradient_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples and of features."""
    for m, n in SHAPES:
        given = data(rng, m, n)
        assert_close(student(*given), reference(*given))


@check("least_squares_gradient")
def gradient_at_the_minimum(student: Function) -> None:
    """Is 0 at the solution of the normal equation."""
    assert_close(student(LINE, HEIGHTS, np.array([1 / 3, 1.5])), [0.0, 0.0], atol=1e-4)


@check("batch_step")
def step_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any rate, and any number of examples and of features."""
    for m, n in SHAPES:
        given = (*data(rng, m, n), rng.uniform(0.02, 0.3))
        assert_close(student(*given), reference(*given))


@check("batch_descent")
def descent_counts_its_steps(student: Function, reference: Function, rng: Generator) -> None:
    """Takes exactly the number of steps asked for, even none."""
    for (m, n), steps in zip([*SHAPES, (6, 2), (3, 2)], (3, 2, 1, 6, 25, 0), strict=True):
        given = (*data(rng, m, n), rng.uniform(0.01, 0.04), steps)
        assert_close(student(*given), reference(*given))


@check("batch_descent")
def descent_keeps_going(student: Function, reference: Function, rng: Generator) -> None:
    """Keeps going when the steps are tiny."""
    given = (LINE, HEIGHTS * rng.uniform(0.8, 1.2), np.zeros(2), 2e-8, 400)
    assert_close(student(*given), reference(*given), atol=1e-7)


@check("batch_descent")
def descent_can_diverge(student: Function, reference: Function, rng: Generator) -> None:
    """Takes every step at the given rate, even when the cost rises."""
    given = (LINE, HEIGHTS, np.zeros(2), rng.uniform(0.15, 0.2), 4)
    assert_close(student(*given), reference(*given))


@check("stochastic_epoch")
def stochastic_in_any_order(student: Function, reference: Function, rng: Generator) -> None:
    """Follows any order, for any number of examples and of features."""
    for m, n in SHAPES:
        given = (*data(rng, m, n), rng.uniform(0.1, 0.25), shuffled(rng, m))
        assert_close(student(*given), reference(*given))


@check("minibatch_epoch")
def minibatch_of_any_size(student: Function, reference: Function, rng: Generator) -> None:
    """Works whether or not the size divides the number of examples."""
    for m, n, size in ((8, 3, 3), (6, 2, 2), (4, 4, 3), (5, 1, 2), (9, 2, 4)):
        given = (*data(rng, m, n), rng.uniform(0.05, 0.1), shuffled(rng, m), size)
        assert_close(student(*given), reference(*given))


@check("minibatch_epoch")
def minibatch_at_the_extremes(student: Function, reference: Function, rng: Generator) -> None:
    """Works for sizes of 1, of all the examples, and of more than there are."""
    for m, size in ((5, 1), (5, 5), (4, 32), (1, 1)):
        given = (*data(rng, m, 3), rng.uniform(0.05, 0.1), shuffled(rng, m), size)
        assert_close(student(*given), reference(*given))
