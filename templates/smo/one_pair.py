from typing import Any

import numpy as np

from grader import mistake, number, vector

from .. import plane

Array = np.ndarray


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    C, X = rng.choice([1, 2]), rng.integers(-1, 3, size=(2, 2))
    y, alpha = rng.choice([-1, 1], size=2), rng.choice(np.arange(1, 10 * C), 2, replace=False) / 10
    f = rng.choice(np.r_[-30:-1, 2:31], size=2) / 10
    if eta(X @ X.T) not in (2, 4, 5):
        return None
    target, (low, high) = lowest(y, alpha, f, eta(X @ X.T)), bounds(y, alpha, C)
    # Most steps that no bound stops are drawn again, since clipping is the point.
    if not -C / 2 < target < 1.5 * C or (low - 0.01 < target < high + 0.01 and rng.random() < 0.8):
        return None
    return {"C": C, "K": X @ X.T, "y": y, "alpha": alpha, "f": f}


def with_partner(y: Array, alpha: Array, second: float) -> Array:
    return np.array([alpha[0] + y.prod() * (alpha[1] - second), second])


@number()
def eta(K: Array) -> float:
    return K[0, 0] + K[1, 1] - 2 * K[0, 1]


@mistake(eta)
def cross_term_once(K: Array) -> float:
    """You subtracted K₁₂ once. It is subtracted twice."""
    return K[0, 0] + K[1, 1] - K[0, 1]


@mistake(eta)
def opposite_sign(eta: float) -> float:
    """Some books give η this sign, and subtract the step. Here η is a squared distance."""
    return -eta


@number()
def lowest(y: Array, alpha: Array, f: Array, eta: float) -> float:
    return alpha[1] + y[1] * ((f - y) @ [1, -1]) / eta


@mistake(lowest)
def uphill(alpha: Array, lowest: float) -> float:
    """You stepped the wrong way. Check the sign of y₂, and the order of the two errors."""
    return 2 * alpha[1] - lowest


@mistake(lowest)
def step_alone(alpha: Array, lowest: float) -> float:
    """This is the step. It has to be added to the old α₂."""
    return lowest - alpha[1]


@mistake(lowest)
def errors_from_signs(y: Array, alpha: Array, f: Array, eta: float) -> float:
    """You used the predicted labels, sign(f). The errors come from the scores themselves."""
    return lowest(y, alpha, np.sign(f), eta)


@vector()
def bounds(y: Array, alpha: Array, C: float) -> Array:
    return np.sort(alpha[1] + y.prod() * (alpha[0] - np.array([0, C]))).clip(0, C)


@mistake(bounds)
def whole_box(C: float) -> Array:
    """These keep α₂ between 0 and C. But α₁ moves with it, and has to stay between them too."""
    return np.array([0, C])


@mistake(bounds)
def cases_swapped(y: Array, alpha: Array, C: float) -> Array:
    """This is the other case. Equal labels keep the sum, and different ones the difference."""
    return bounds(y * [1, -1], alpha, C)


@vector()
def updated(y: Array, alpha: Array, lowest: float, bounds: Array) -> Array:
    return with_partner(y, alpha, np.clip(lowest, *bounds))


@mistake(updated)
def not_clipped(y: Array, alpha: Array, lowest: float, bounds: Array) -> Array | None:
    """The lowest point is out of bounds, so α₂ has to stop at the nearer bound."""
    return None if bounds[0] <= lowest <= bounds[1] else with_partner(y, alpha, lowest)


@mistake(updated)
def partner_left_behind(alpha: Array, updated: Array) -> Array:
    """α₁ has to move too, or Σ y·α is no longer 0."""
    return np.array([alpha[0], updated[1]])


@mistake(updated)
def partner_the_wrong_way(alpha: Array, updated: Array) -> Array:
    """α₁ moved the wrong way. y₁α₁ + y₂α₂ has to stay as it was."""
    return np.array([2 * alpha[0] - updated[0], updated[1]])


def steps(y: Array, alpha: Array, f: Array, lowest: float, updated: Array) -> dict[str, Any]:
    return {
        "E": f - y,
        "kept": alpha[1] + y.prod() * alpha[0],
        "clipped": abs(lowest - updated[1]) > 1e-9,
    }


def figure(
    ax: plane.Axes, solved: bool, C: int, y: Array, alpha: Array, lowest: float, updated: Array
) -> None:
    square = C * np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
    target = with_partner(y, alpha, lowest)
    plane.frame(ax, np.vstack([square, target]) if solved else square, pad=C / 5)
    ax.set(xlabel="α₁", ylabel="α₂")
    plane.ticks(ax, [0, C / 2, C], [0, C / 2, C])
    ax.plot(*square.T, color=plane.INK, linewidth=1)
    plane.dots(ax, np.array([alpha]))
    if solved:
        plane.line(ax, y, -y @ alpha, dashed=True)
        ax.plot(*target, "x", color=plane.INK)
        arrow = {"arrowstyle": "-|>", "color": plane.BLUE, "linewidth": 2, "shrinkB": 0}
        ax.annotate("", tuple(updated), tuple(alpha), arrowprops=arrow)
