from typing import Any

import numpy as np

from grader import choices

TRUE = ("hard_can_fail", "soft_always_works", "right_yet_paying", "exactly_zero", "small_price")
FALSE = ("hard_allows_inside", "counts_errors", "one_slack", "zero_is_far", "large_price")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
