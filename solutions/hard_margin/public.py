import numpy as np

from grader import Function, as_array, assert_close, check

SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SLANTED = np.array([[0.0, 1], [2, 0], [0, -1], [1, 1.5], [1, 3], [5, 2]])
ON_A_LINE = np.array([[1.0], [2], [3], [5], [6], [10]])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1])
CLOSE = 0.02


def same_rows(rows: object, expected: list[int]) -> None:
    found = sorted(as_array(rows, (None,)).tolist())
    assert_close(found, expected, "The row numbers are compared in increasing order.")


@check("fit_hard_margin")
def hard_margin_example(student: Function) -> None:
    """Gives w and b for the six points."""
    assert_close(student(SIX_POINTS, LABELS), ([2 / 3, 2 / 3], -3.0), rtol=CLOSE)


@check("fit_hard_margin")
def hard_margin_on_a_slant(student: Function) -> None:
    """Finds a narrow margin whose two weights differ."""
    assert_close(student(SLANTED, LABELS), ([1.0, 2.0], -3.0), rtol=CLOSE)


@check("fit_hard_margin")
def hard_margin_of_close_classes(student: Function) -> None:
    """Keeps the margin hard when the classes are close together."""
    assert_close(student(ON_A_LINE / 10, LABELS), ([10.0], -4.0), rtol=CLOSE)


@check("support_vector_rows")
def support_example(student: Function) -> None:
    """Finds the support vectors of a narrow margin, which lie on its edges."""
    same_rows(student(SIX_POINTS, LABELS, 1000.0), [1, 2, 3])
    same_rows(student(SLANTED, LABELS, 1000.0), [0, 1, 3])


@check("support_vector_rows")
def support_of_a_wide_margin(student: Function) -> None:
    """Finds the support vectors of a margin so wide that every point is one."""
    same_rows(student(SIX_POINTS, LABELS, 0.01), [0, 1, 2, 3, 4, 5])


@check("support_vector_rows")
def support_with_a_stray(student: Function) -> None:
    """Counts a point that lies past the other class's edge."""
    X, y = np.array([[0.0], [1], [2], [3], [10], [5], [6], [7], [8]]), np.repeat([-1.0, 1], [5, 4])
    same_rows(student(X, y, 2.0), [2, 3, 4, 5, 6, 7])


@check("support_vector_rows")
def support_of_a_lone_point(student: Function) -> None:
    """Uses every feature, and charges the same C in a small class as in a large one."""
    X = np.column_stack([np.ones((6, 2)), [0, 1, 4, 3.5, 2, 6]])
    same_rows(student(X, np.array([-1.0, -1, -1, -1, -1, 1]), 0.55), [2, 5])


@check("margin_widths_by_c")
def widths_example(student: Function) -> None:
    """Gives the widths of the worked example."""
    widths = student(SIX_POINTS, LABELS, np.array([0.1, 0.4, 1, 1000]))
    assert_close(widths, [3.536, 2.357, 2.121, 2.121], rtol=CLOSE)


@check("margin_widths_by_c")
def widths_that_stand_still(student: Function) -> None:
    """Gives the six points' widths over the ranges of C where they do not change."""
    Cs = np.array([0.2, 0.01, 0.25, 0.5, 1e6])
    exact = np.sqrt(2) * np.array([2, 50 / 3, 2, 1.5, 1.5])
    assert_close(student(SIX_POINTS, LABELS, Cs), exact, rtol=CLOSE)
    in_space = np.column_stack([np.ones(6), SIX_POINTS])
    assert_close(student(in_space, LABELS, Cs[3:4]), exact[3:4], rtol=CLOSE)


@check("refit_on_support")
def refit_example(student: Function) -> None:
    """Gives the scores of the worked example."""
    scores = student(SIX_POINTS, LABELS, np.array([[1.0, 1], [4, 3]]), 10.0, 0.1)
    assert_close(scores, ([-1.439, 1.295], [-1.439, 1.295]), rtol=CLOSE)


@check("refit_on_support")
def refit_with_scale(student: Function) -> None:
    """Gives the scores that move when gamma is "scale"."""
    scores = student(ON_A_LINE, LABELS, np.array([[2.0], [9.0]]), 2.0, "scale")
    assert_close(scores, ([-1.082, 1.123], [-0.975, 1.170]), rtol=CLOSE)


@check("refit_on_support")
def refit_with_a_stray(student: Function) -> None:
    """Keeps the true label of a support vector that is misclassified."""
    X, y = np.array([[1.0], [2], [3], [5], [6], [7], [6.5]]), np.append(LABELS, -1)
    scores = student(X, y, np.array([[2.0], [4.0]]), 2.0, 0.1)
    assert_close(
        scores, ([-1.057652, -0.04989548], [-1.057652, -0.04989548]), rtol=CLOSE, atol=CLOSE
    )
