from typing import Any

import numpy as np

from grader import choices

SAFE = ("hard_linear", "fixed_gamma", "moved_outside", "added_outside")
UNSAFE = ("gamma_scale", "with_scaler", "all_at_c", "moved_inside")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"gamma": rng.choice([0.1, 0.2, 0.5, 1, 2])}


@choices(*SAFE, *UNSAFE, show=5)
def unchanged() -> tuple[str, ...]:
    return SAFE
