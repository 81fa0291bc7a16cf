from typing import Any

import numpy as np

from grader import choices

TRUE = ("no_rate", "sum_to_zero", "same_as_descent", "size_by_features", "solve_is_safer")
FALSE = ("through_all", "perpendicular", "size_by_points", "logistic_too", "never_inexact")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"m": rng.choice([40, 100, 250, 500]), "n": rng.integers(2, 9)}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
