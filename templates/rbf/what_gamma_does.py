from typing import Any

import numpy as np

from grader import choices

TRUE = ("short_reach", "one_at_home", "shift", "units", "scale_adapts")
FALSE = ("long_reach", "negative", "equal_steps", "small_wiggles", "scale_per_feature")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
