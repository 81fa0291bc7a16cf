from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from grader import Function, as_array, assert_close, check

LINE = np.array([[0.0, 0], [1, 1], [2, 2]])
TRIANGLE = np.array([[1.0, 1], [4, 2], [2, 5]])
SQUARE = np.array([[0.0, 0], [1, 1], [1, 0], [0, 1]])
INNER = np.array([[0.0, 0], [1, 1], [4, 0], [0, 4]])
THIN = np.array([[0.0, 0], [10, 9], [-9, -8]])
# Two long classes. The directions that part them span less than a fifth of a degree.
SLIVER = np.array([[-10.0, -10], [9, 8], [10, 9], [-9, -9]])
LEVEL = np.array([[2.0, 3], [1, 3], [5, 3]])
# The third point is midway between the first two.
TOUCHING = np.array([[-2.0, 0], [2, 0], [0, 0], [0, 2]])
LONG = 1.0 * np.array(
    [
        [[0, 0], [6, 6], [4, 3], [9, 8]],
        [[0, 0], [9, 8], [1, 1], [-8, -7]],
        [[0, 0], [8, 0], [8, 1], [10, 1]],
        [[-9, 0], [1, 0], [-1, 1], [-1, 2]],
    ]
)
# Lines, with the middle point second, that unit vectors, angles, slopes or `det` bend by rounding.
SLANTED = 1.0 * np.array(
    [
        [[10, 7], [7, 5], [4, 3]],
        [[7, 0], [-2, -6], [-5, -8]],
        [[0, 9], [-3, 0], [-5, -6]],
        [[-7, -3], [-2, 0], [3, 3]],
        [[-5, -9], [-3, -5], [-1, -1]],
    ]
)


def decides(student: Function, cases: Sequence[tuple[tuple[np.ndarray, ...], bool]]) -> None:
    """One answer says little about a mistake, so every case is asked before any is judged."""
    answers = []
    for arguments, _truth in cases:
        answers.append(student(*arguments))
        as_array(answers[-1], ())
    for answer, (_arguments, truth) in zip(answers, cases, strict=True):
        assert_close(answer, truth)


def finds_no_gap(answer: object) -> None:
    assert_close(
        answer,
        False,
        "These points are exactly in line. If you divide or use angles, rounding can fake a gap.",
    )


def as_labelling(answer: object) -> list[float]:
    labels = as_array(answer, (4,)).tolist()
    assert set(labels) <= {-1, 1}, "Every label should be -1 or +1."
    return labels


@check("is_separable")
def separable_example(student: Function) -> None:
    """Decides the worked example, and the same points with a single label."""
    assert_close(student(LINE, np.array([1.0, 1, -1])), True)
    assert_close(student(LINE, np.array([1.0, -1, 1])), False)
    assert_close(student(LINE, np.array([-1.0, -1, -1])), True)


@check("is_separable")
def separable_square(student: Function) -> None:
    """Cuts a corner off a square, but does not separate its diagonals."""
    assert_close(student(SQUARE, np.array([-1.0, 1, -1, -1])), True)
    assert_close(student(SQUARE, np.array([1.0, 1, -1, -1])), False)


@check("is_separable")
def separable_long_classes(student: Function) -> None:
    """Separates two long classes, whichever of them is labelled +1."""
    labels = np.array([1.0, 1, -1, -1])
    decides(student, [((points, sign * labels), True) for points in LONG for sign in (1, -1)])


@check("is_separable")
def separable_despite_rounding(student: Function) -> None:
    """Finds no gap between the middle of a slanted line and its ends."""
    for points in SLANTED:
        finds_no_gap(student(points, np.array([1.0, -1, 1])))


@check("is_separable")
def separable_by_a_hair(student: Function) -> None:
    """Finds a very thin gap."""
    cases = ((THIN, [1.0, -1, -1]), (THIN * [1, -1], [-1.0, 1, 1]), (SLIVER, [1.0, 1, -1, -1]))
    for points, labels in cases:
        assert_close(
            student(points, np.array(labels)),
            True,
            "The gap is thin. A search that gives up after so many steps or angles can miss it.",
        )


@check("is_separable")
def separable_upright_or_level(student: Function) -> None:
    """Handles points on an upright line, and on a level one."""
    for line in (LEVEL, LEVEL[:, ::-1]):
        assert_close(student(line, np.array([1.0, 1, -1])), True)
        assert_close(student(line, np.array([1.0, -1, -1])), False)


@check("is_separable")
def separable_at_close_quarters(student: Function) -> None:
    """Handles a point that is alone, repeated, enclosed, or between two of the other class."""
    assert_close(student(LINE[:1], np.array([1.0])), True)
    assert_close(student(LINE[[1, 1]], np.array([1.0, -1])), False)
    assert_close(student(LINE[[1, 1, 2]], np.array([-1.0, -1, 1])), True)
    for mirror in ([1, 1], [-1, 1]):
        assert_close(student(INNER * mirror, np.array([1.0, -1, 1, 1])), False)
        assert_close(student(INNER * mirror, np.array([1.0, 1, -1, -1])), True)
        assert_close(student(TOUCHING * mirror, np.array([1.0, 1, -1, -1])), False)


@check("is_shattered")
def shattered_example(student: Function) -> None:
    """Decides the worked examples."""
    assert_close(student(LINE[:2]), True)
    assert_close(student(LINE), False)


@check("is_shattered")
def shattered_shapes(student: Function) -> None:
    """Decides a triangle and a square."""
    assert_close(student(TRIANGLE), True)
    assert_close(student(SQUARE), False)


@check("is_shattered")
def shattered_despite_rounding(student: Function) -> None:
    """Does not take a slanted line for a triangle."""
    for points in SLANTED:
        finds_no_gap(student(points))


@check("is_shattered")
def shattered_few_or_repeated(student: Function) -> None:
    """Decides a single point, and sets that hold one point twice."""
    assert_close(student(LINE[:1]), True)
    assert_close(student(LINE[[1, 1]]), False)
    assert_close(student(LINE[[0, 0, 1]]), False)


@check("is_shattered")
def shattered_thin_or_upright(student: Function) -> None:
    """Tells a very thin triangle from an upright line."""
    assert_close(student(THIN), True)
    assert_close(student(LEVEL[:, ::-1]), False)


@check("shattered_triple")
def triple_is_shattered(student: Function) -> None:
    """Gives three points whose eight labellings can all be separated."""
    rows = as_array(student(), (3, 2)).tolist()
    assert len(set(map(tuple, rows))) == 3, "Two of the points coincide, so no line parts them."
    x, y = ([Fraction(entry) for entry in column] for column in zip(*rows, strict=True))
    terms = [x[i] * (y[i - 2] - y[i - 1]) for i in range(3)]
    mirrored = [y[i] * (x[i - 2] - x[i - 1]) for i in range(3)]
    area = abs(terms[0] + terms[1] + terms[2])
    # Decimals such as 0.1 are stored inexactly, which can bend a straight line by this much.
    rounding = sum(abs(term) for term in terms + mirrored) / 10**15
    assert area > rounding, "One point lies between the other two."


@check("impossible_labelling")
def labelling_example(student: Function) -> None:
    """Finds an impossible labelling of the square in the worked example."""
    labels = as_labelling(student(SQUARE))
    assert labels in ([1, 1, -1, -1], [-1, -1, 1, 1]), "A line separates this labelling."


@check("impossible_labelling")
def labelling_of_another_shape(student: Function) -> None:
    """Finds an impossible labelling of four points that are not a convex shape."""
    labels = as_labelling(student(INNER))
    assert labels in ([1, -1, 1, 1], [-1, 1, -1, -1]), "A line separates this labelling."


@check("impossible_labelling")
def labelling_in_another_order(student: Function) -> None:
    """Does not rely on the order of the points."""
    for points, wanted in ((SQUARE, [1, 1, -1, -1]), (INNER, [1, -1, 1, 1])):
        for order in ([0, 2, 1, 3], [1, 2, 3, 0]):
            labels = np.array(as_labelling(student(points[order])))
            assert abs(labels @ np.array(wanted)[order]) == 4, "A line separates this labelling."


@check("impossible_labelling")
def labelling_along_a_line(student: Function) -> None:
    """Finds one when three points are in line, and when all four are."""
    left, right, middle, _ = as_labelling(student(TOUCHING))
    assert left == right != middle, "A line separates this labelling."
    labels = np.array(as_labelling(student(np.array([[3.0, 1], [3, 7], [3, -2], [3, 0]]))))
    upwards = labels[[2, 3, 0, 1]]
    assert np.count_nonzero(np.diff(upwards)) > 1, "A line separates this labelling."
