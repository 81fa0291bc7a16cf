from fractions import Fraction

import numpy as np

from grader import Function, as_array, assert_close, check

LINE = np.array([[0.0, 0], [1, 1], [2, 2]])
TRIANGLE = np.array([[1.0, 1], [4, 2], [2, 5]])
SQUARE = np.array([[0.0, 0], [1, 1], [1, 0], [0, 1]])
INNER = np.array([[0.0, 0], [1, 1], [4, 0], [0, 4]])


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
    """Separates two long classes that lie side by side."""
    points, labels = np.array([[0.0, 0], [6, 6], [4, 3], [9, 8]]), np.array([1.0, 1, -1, -1])
    assert_close(student(points, labels), True)
    points = np.array([[0.0, 0], [9, 8], [1, 1], [-8, -7]])
    assert_close(student(points, labels), True)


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
