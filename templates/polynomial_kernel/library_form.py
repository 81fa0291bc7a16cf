from typing import Any

import numpy as np

from grader import choice


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Never degree 3, which is SVC's default.
    return {"degree": rng.choice([2, 4, 5]), "c": rng.integers(1, 6)}


@choice("all_three", "no_gamma", "auto_gamma", "no_degree", "big_c", show=4)
def call() -> str:
    return "all_three"
