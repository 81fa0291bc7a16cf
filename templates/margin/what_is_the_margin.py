from typing import Any

import numpy as np

from grader import choices

TRUE = ("widest", "normal", "shortest_w", "half_each_side")
FALSE = ("b_widens", "longest_w", "along_w", "any_separator")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
