import numpy as np
from numpy.random import Generator

from grader import Function, as_array, as_tuple, assert_close, check

from . import samples

# Several times what SVC's default tolerance leaves, in any row order.
SLACK = 0.02


def seed(rng: Generator) -> int:
    return int(rng.integers(2**32))


@check("fit_hard_margin")
def widest_margin_anywhere(student: Function, rng: Generator) -> None:
    """Finds the widest margin between close classes, with any number of features."""
    for m, n in ((10, 2), (9, 3), (7, 1)):
        X, y, exact = samples.separable(seed(rng), m, n)
        w, b = as_tuple(student(X, y), 2)
        scores = X @ as_array(w, (n,)) + as_array(b, ())
        assert (y * scores >= 1 - 2 * SLACK).all(), "Some point has y·f(x) below 1."
        assert_close(scores, exact, "A wider margin exists.", rtol=SLACK, atol=SLACK)


@check("support_vector_rows")
def support_when_classes_overlap(student: Function, rng: Generator) -> None:
    """Finds the support vectors when some points are inside the margin or misclassified."""
    for m, n, C in ((14, 2, 0.2), (12, 3, 4.0)):
        X, y, exact = samples.overlapping(seed(rng), m, n, C)
        rows = set(listed := as_array(student(X, y, C), (None,)))
        assert len(rows) == len(listed), "List each support vector's row number once."
        assert rows >= set(exact.support_), "A support vector is missing."
        assert rows <= set(exact.support_), "One of these rows is not a support vector."


@check("margin_widths_by_c")
def widths_on_any_data(student: Function, rng: Generator) -> None:
    """Gives a width for each C, in the order given."""
    for n, Cs in ((2, (5.0, 0.1)), (3, (0.3,))):
        X, y, exact = samples.widths(seed(rng), n, Cs)
        assert_close(student(X, y, np.array(Cs)), exact, rtol=SLACK)


@check("refit_on_support")
def refit_with_a_fixed_kernel(student: Function, rng: Generator) -> None:
    """Gives the same scores twice when gamma is a number."""
    C, gamma = rng.uniform(3, 6), rng.uniform(0.05, 0.1)
    X, y, Z, exact = samples.refitted(seed(rng), 3, C, gamma)
    assert_close(student(X, y, Z, C, gamma), exact, rtol=SLACK, atol=SLACK)


@check("refit_on_support")
def refit_with_a_moving_kernel(student: Function, rng: Generator) -> None:
    """Shows the scores moving when gamma is "scale"."""
    C = rng.uniform(1.5, 3)
    X, y, Z, exact = samples.refitted(seed(rng), 1, C, "scale")
    assert_close(student(X, y, Z, C, "scale"), exact, rtol=SLACK, atol=SLACK)
