from typing import Any

import numpy as np

from grader import mistake, number, vector

from .. import plane

# Every y of four small whole numbers, to search for those with a tidy line.
TARGETS = np.indices((10,) * 4).reshape(4, -1).T - 2


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    x = np.sort(rng.choice(np.arange(-2, 5), size=4, replace=False))
    slopes = TARGETS @ (x - x.mean()) / (4 * x.var())
    intercepts = TARGETS.mean(axis=1) - slopes * x.mean()
    misses = np.abs(TARGETS - intercepts[:, None] - np.outer(slopes, x)).max(axis=1)
    tidy = (slopes % 0.5 == 0) & (intercepts % 0.5 == 0) & (slopes * intercepts != 0)
    found = TARGETS[tidy & (misses > 0) & (misses <= 2)]
    if x.sum() == 0 or not len(found):
        return None
    return {"x": x, "y": rng.choice(found), "new": rng.integers(5, 9)}


@vector()
def gram(x: np.ndarray) -> np.ndarray:
    return np.array([len(x), x.sum(), x.sum(), x @ x])


@mistake(gram)
def ones_last(x: np.ndarray) -> list[float]:
    """You put the column of ones last. Here it comes first, like the intercept."""
    return [x @ x, x.sum(), x.sum(), len(x)]


@mistake(gram)
def square_of_the_sum(x: np.ndarray) -> list[float]:
    """You squared the sum of the x values. A column times itself is the sum of the squares."""
    return [len(x), x.sum(), x.sum(), x.sum() ** 2]


@mistake(gram)
def one_in_the_corner(x: np.ndarray) -> list[float]:
    """The column of ones times itself adds a 1 for every point, not just one."""
    return [1, x.sum(), x.sum(), x @ x]


@vector()
def moments(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([y.sum(), x @ y])


@mistake(moments)
def moments_swapped(x: np.ndarray, y: np.ndarray) -> list[float]:
    """The entries are in the wrong order. The column of ones comes first."""
    return [x @ y, y.sum()]


@mistake(moments)
def product_of_sums(x: np.ndarray, y: np.ndarray) -> list[float]:
    """You multiplied two sums. Multiply each x by its own y, and then add."""
    return [y.sum(), x.sum() * y.sum()]


@vector()
def theta(gram: np.ndarray, moments: np.ndarray) -> np.ndarray:
    return np.linalg.solve(gram.reshape(2, 2), moments)


@mistake(theta)
def slope_first(gram: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """The slope and the intercept are swapped. The intercept comes first."""
    return theta(gram, moments)[::-1]


@mistake(theta)
def through_the_origin(gram: np.ndarray, moments: np.ndarray) -> list[float]:
    """This is the best line through the origin. The intercept is free to move too."""
    return [0, moments[1] / gram[3]]


@mistake(theta)
def diagonal_only(gram: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """You divided by the diagonal alone. Both unknowns appear in both equations."""
    return moments / gram[[0, 3]]


@mistake(theta)
def end_points(x: np.ndarray, y: np.ndarray) -> list[float]:
    """This is the line through the first and last points. Least squares uses them all."""
    slope = (y[-1] - y[0]) / (x[-1] - x[0])
    return [y[0] - slope * x[0], slope]


@mistake(theta)
def x_on_y(x: np.ndarray, y: np.ndarray) -> list[float]:
    """This line predicts x from y. The residuals to make small are the vertical ones."""
    slope = y.var() / np.mean((x - x.mean()) * y)
    return [y.mean() - slope * x.mean(), slope]


@number()
def prediction(theta: np.ndarray, new: float) -> float:
    return theta[0] + theta[1] * new


@mistake(prediction)
def intercept_dropped(theta: np.ndarray, new: float) -> float:
    """The intercept is missing from your prediction."""
    return theta[1] * new


@mistake(prediction)
def roles_swapped(theta: np.ndarray, new: float) -> float:
    """You multiplied x by the intercept. It is the slope that multiplies x."""
    return theta[1] + theta[0] * new


def steps(x: np.ndarray, gram: np.ndarray) -> dict[str, Any]:
    return {
        "square": np.reshape(gram, (2, 2)),
        "squares": x**2,
        "determinant": gram[0] * gram[3] - gram[1] * gram[2],
    }


def figure(ax: plane.Axes, solved: bool, x: np.ndarray, y: np.ndarray, theta: np.ndarray) -> None:
    points = np.column_stack([x, y])
    plane.frame(ax, points, pad=2)
    plane.dots(ax, points)
    ax.set(xlabel="x", ylabel="y")
    if solved:
        plane.line(ax, np.array([theta[1], -1]), theta[0])
        ax.vlines(x, y, theta[0] + theta[1] * x, color=plane.BLUE)
