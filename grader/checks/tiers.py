"""Points by tiers of a measured figure, such as accuracy on held-out rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from grader.checks.compare import as_array


@dataclass(eq=False)
class Measured(BaseException):
    """Ends a check with the points that a figure has earned."""

    name: str
    figure: float
    earned: float
    most: float
    next_tier: tuple[float, float] | None  # the figure that would earn more, and its points


def score_by_tiers(
    figure: Any, tiers: Mapping[float, float], name: str, *, lower_is_better: bool = False
) -> NoReturn:
    """End the check, with the points of the best tier that `figure` reaches.

    `tiers` maps a figure to its points, as in `{0.95: 10, 0.9: 6}`. The student reads `name`
    and the figure, even where the check is hidden.
    """
    sign = -1 if lower_is_better else 1
    ranked = sorted(tiers.items(), key=lambda tier: sign * tier[0])
    if [points for _bound, points in ranked] != sorted(tiers.values()):
        raise ValueError("a better figure earns fewer points: is `lower_is_better` right?")
    measured = float(as_array(figure, ()))
    # The margin keeps 57/60 from missing a tier of 0.95 by a rounding error.
    reached = [tier for tier in ranked if sign * (measured - tier[0]) >= -1e-12 * abs(tier[0])]
    earned = reached[-1][1] if reached else 0
    next_tier = next((tier for tier in ranked if tier not in reached), None)
    raise Measured(name, measured, earned, ranked[-1][1], next_tier)
