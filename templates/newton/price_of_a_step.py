from typing import Any

import numpy as np

from grader import choice

GROWTH_OF = {
    ("features", "gradient"): "linear",
    ("features", "storing"): "square",
    ("features", "building"): "square",
    ("features", "solving"): "cube",
    ("features", "stochastic"): "linear",
    ("examples", "building"): "linear",
    ("examples", "solving"): "same",
    ("examples", "stochastic"): "same",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    grown, work = rng.choice(list(GROWTH_OF))
    return {"factor": rng.choice([2, 3, 4, 5, 10]), "grown": grown, "work": work}


@choice("same", "linear", "square", "cube")
def growth(grown: str, work: str) -> str:
    return GROWTH_OF[grown, work]
