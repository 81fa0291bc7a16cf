from typing import Any

import numpy as np

from grader import mistake, number, vector

from .. import plane

GRID = np.array([(x1, x2) for x1 in range(-2, 4) for x2 in range(-2, 4)])


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    w = rng.choice([0.5, 1, 1.5], size=2, replace=False) * rng.choice([-1, 1], size=2)
    b = rng.choice([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2])
    y, f = rng.choice([-1, 1]) * rng.permutation([1, 1, -1]), GRID @ w + b
    # One point is safe, one is inside the margin and one is misclassified.
    regions = rng.permutation([(1, 4), (0, 1), (-3, 0)])
    spots = [GRID[(lo < t * f) & (t * f < hi)] for t, (lo, hi) in zip(y, regions, strict=True)]
    if not all(map(len, spots)):
        return None
    X = np.array([rng.choice(spot) for spot in spots])
    if len(np.unique(X, axis=0)) < 3:
        return None
    return {"X": X, "y": y, "w": w, "b": b, "C": rng.choice([0.5, 2, 4, 5, 10])}


@vector()
def scores(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return X @ w + b


@mistake(scores)
def minus_b(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You subtracted b. Here the score adds it."""
    return X @ w - b


@mistake(scores)
def no_b(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """These are the dot products alone. The intercept b belongs to each score too."""
    return X @ w


@mistake(scores)
def times_the_label(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """These are y·f. A score does not depend on the point's label."""
    return y * (X @ w + b)


@vector()
def slacks(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - y * scores)


@mistake(slacks)
def label_ignored(scores: np.ndarray) -> np.ndarray:
    """You treated every label as +1. For a label of -1, a negative score is the good one."""
    return np.maximum(0, 1 - scores)


@mistake(slacks)
def negative_slack(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A slack is never negative: a point beyond its edge earns no reward."""
    return 1 - y * scores


@mistake(slacks)
def no_margin(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """You measured from the boundary. Slack is measured from the point's own edge."""
    return np.maximum(0, -y * scores)


@number()
def objective(w: np.ndarray, C: float, slacks: np.ndarray) -> float:
    return w @ w / 2 + C * slacks.sum()


@mistake(objective)
def no_price(w: np.ndarray, slacks: np.ndarray) -> float:
    """You left out C, the price of each unit of slack."""
    return w @ w / 2 + slacks.sum()


@mistake(objective)
def price_inverted(w: np.ndarray, C: float, slacks: np.ndarray) -> float:
    """You divided by C. The larger C is, the more the slack costs."""
    return w @ w / 2 + slacks.sum() / C


@mistake(objective)
def mean_slack(w: np.ndarray, C: float, slacks: np.ndarray) -> float:
    """You averaged the slacks. Here they are added up."""
    return w @ w / 2 + C * slacks.mean()


@mistake(objective)
def norm_not_squared(w: np.ndarray, C: float, slacks: np.ndarray) -> float:
    """The first term needs the square of w's length, and you used the length."""
    return np.hypot(*w) / 2 + C * slacks.sum()


@mistake(objective)
def no_half(w: np.ndarray, C: float, slacks: np.ndarray) -> float:
    """The factor ½ is missing from the first term."""
    return w @ w + C * slacks.sum()


@mistake(objective)
def intercept_penalised(w: np.ndarray, b: float, C: float, slacks: np.ndarray) -> float:
    """You counted b in the first term. Only w is penalised."""
    return (w @ w + b**2) / 2 + C * slacks.sum()


def steps(w: np.ndarray, y: np.ndarray, scores: np.ndarray) -> dict[str, Any]:
    return {"square": w @ w, "agreement": y * scores}


def figure(
    ax: plane.Axes,
    solved: bool,
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    slacks: np.ndarray,
) -> None:
    on_edges = X + np.outer(y * slacks, w) / (w @ w)
    plane.frame(ax, np.vstack([X, on_edges]))
    plane.dots(ax, X, y, names="PQR")
    if solved:
        plane.margin(ax, w, b)
        for start, end in zip(X, on_edges, strict=True):
            ax.plot(*np.array([start, end]).T, color=plane.BLUE)
    else:
        plane.line(ax, w, b)
