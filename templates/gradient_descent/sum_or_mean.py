from typing import Any

import numpy as np

from grader import choices

TRUE = ("same_minimum", "shorter_step", "matching_rate", "can_diverge")
FALSE = ("same_step", "longer_step", "other_direction", "always_falls")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"m": rng.choice([5, 10, 20, 50, 100]), "rate": rng.choice([0.001, 0.002, 0.005])}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
