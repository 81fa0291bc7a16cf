from typing import Any

import numpy as np

from grader import choices

TRUE = ("exponential_family", "predicts_the_mean", "linear_eta", "unit_variance")
FALSE = (
    "linear_mean",
    "gaussian_features",
    "predicts_the_mode",
    "constant_variance",
    "any_variance",
)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"variance": rng.choice([2, 4, 9, 25])}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
