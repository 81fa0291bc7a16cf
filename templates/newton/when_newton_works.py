from typing import Any

import numpy as np

from grader import choices

TRUE = ("quadratic", "either_sign", "can_overshoot", "both_averaged", "finds_flat_points")
FALSE = ("logistic_in_one", "plus_for_maximum", "always_converges", "separable", "one_averaged")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"m": rng.choice([10, 20, 50, 100, 200])}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
