from typing import Any

import numpy as np

from grader import mistake, number

from .. import plane


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    a, c, start = rng.integers(2, 10), rng.integers(2, 25), rng.choice([0.5, 2, 4, 5])
    # Beyond twice the minimiser c/a, the step would leave the logarithm's domain.
    if not 0.2 <= start * a / c <= 1.7:
        return None
    rate = rng.choice([0.1, 0.2])
    if start <= rate * (a - c / start):  # the gradient step would leave it
        return None
    return {"a": a, "c": c, "start": start, "rate": rate}


@number()
def slope(a: float, c: float, start: float) -> float:
    return a - c / start


@number(places=3)
def stepped(c: float, start: float, slope: float) -> float:
    return start - slope * start**2 / c


@mistake(stepped)
def plus_sign(start: float, stepped: float) -> float:
    """You moved uphill. The slope over the curvature is subtracted."""
    return 2 * start - stepped


@mistake(stepped)
def no_curvature(start: float, slope: float) -> float:
    """You left out the second derivative, which makes this a gradient step with rate 1."""
    return start - slope


@mistake(stepped)
def times_curvature(c: float, start: float, slope: float) -> float:
    """You multiplied by the second derivative. More curvature should mean a shorter step."""
    return start - slope * c / start**2


@mistake(stepped)
def with_the_rate(start: float, slope: float, rate: float) -> float:
    """This is the step of gradient descent. Newton's method has no learning rate."""
    return start - rate * slope


@mistake(stepped)
def only_the_change(start: float, stepped: float) -> float:
    """This is how far θ moves, not where it ends up."""
    return stepped - start


@mistake(stepped)
def the_minimiser(a: float, c: float) -> float:
    """This is the minimum itself. One step is sure to reach it only for a quadratic cost."""
    return c / a


@number()
def descended(start: float, slope: float, rate: float) -> float:
    return start - rate * slope


@mistake(descended)
def uphill(start: float, slope: float, rate: float) -> float:
    """You stepped along the slope, where the cost rises."""
    return start + rate * slope


@mistake(descended)
def no_rate(start: float, slope: float) -> float:
    """You left out the learning rate."""
    return start - slope


def figure(
    ax: plane.Axes, solved: bool, a: float, c: float, start: float, slope: float, stepped: float
) -> None:
    def cost(theta: Any) -> Any:
        return a * theta - c * np.log(theta)

    theta = np.linspace(0.5 * min(start, stepped), 1.4 * max(start, c / a), 60)
    ax.plot(theta, cost(theta), color=plane.INK)
    ax.plot(start, cost(start), "o", color=plane.INK)
    ax.set(xlabel="θ", ylabel="J(θ)", ylim=ax.get_ylim())
    if solved:
        parabola = np.polynomial.Polynomial([cost(start), slope, c / start**2 / 2])
        ax.plot(theta, parabola(theta - start), "--", color=plane.BLUE)
        ax.plot([stepped] * 2, [parabola(stepped - start), cost(stepped)], "s:", color=plane.BLUE)
        ax.set_ylim(
            bottom=min(ax.get_ylim()[0], 1.1 * parabola(stepped - start) - 0.1 * cost(start))
        )
