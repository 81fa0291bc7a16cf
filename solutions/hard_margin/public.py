import numpy as np

from grader import Function, as_array, assert_close, check

SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SLANTED = np.array([[0.0, 1], [2, 0], [0, -1], [1, 1.5], [1, 3], [5, 2]])
ON_A_LINE = np.array([[1.0], [2], [3], [5], [6], [10]])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1])
CLOSE = 0.02


@check("fit_hard_margin")
def hard_margin_example(student: Function) -> None:
    """Gives w and b for the six points."""
    assert_close(student(SIX_POINTS, LABELS), ([2 / 3, 2 / 3], -3.0), rtol=CLOSE)


@check("fit_hard_margin")
def hard_margin_on_a_slant(student: Function) -> None:
    """Finds a narrow margin whose two weights differ."""
    assert_close(student(SLANTED, LABELS), ([1.0, 2.0], -3.0), rtol=CLOSE)


@check("support_vector_rows")
def support_example(student: Function) -> None:
    """Finds the six points' support vectors, for a narrow margin and for a wide one."""
    narrow, wide = student(SIX_POINTS, LABELS, 1000.0), student(SIX_POINTS, LABELS, 0.01)
    for rows, expected in ((narrow, [1, 2, 3]), (wide, [0, 1, 2, 3, 4, 5])):
        found = sorted(as_array(rows, (None,)).tolist())
        assert_close(found, expected, "The row numbers are compared in increasing order.")


@check("margin_widths_by_c")
def widths_example(student: Function) -> None:
    """Gives the widths of the worked example."""
    widths = student(SIX_POINTS, LABELS, np.array([0.1, 0.4, 1, 1000]))
    assert_close(widths, [3.536, 2.357, 2.121, 2.121], rtol=CLOSE)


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
