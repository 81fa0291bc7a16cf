from typing import Any

import numpy as np

from grader import choices

TRUE = ("usual", "reordered", "negated", "repeated")
FALSE = ("no_root_two", "two_for_root_two", "no_cross_term", "scale_squared")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"a": rng.choice([3, 4, 5, 6, 10])}


@choices(*TRUE, *FALSE, show=4)
def maps() -> tuple[str, ...]:
    return TRUE
