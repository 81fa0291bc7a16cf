from typing import Any

import numpy as np

from grader import choice, choices

TRUE = ("two_for_the_sum", "never_worse", "no_step_size", "any_kernel")
FALSE = ("local_minimum", "each_pair_once", "clip_to_box", "accuracy_proves")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"primal": rng.integers(120, 400) / 10, "gap": rng.choice([0.2, 0.3, 0.5, 0.8])}


@choice("within_gap", "exactly_dual", "error_rate", "alpha_within", "nothing", show=4)
def what_follows() -> str:
    return "within_gap"


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
