from typing import Any

import numpy as np

from grader import choice

POWERS = {0.5: "root", 1: "same", 2: "square", 4: "fourth"}
# What gamma and the distance are multiplied by.
CHANGES = [(0.5, 1), (2, 0.5), (0.25, 2), (4, 0.5), (2, 1), (0.5, 2), (4, 1), (1, 2)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    gamma_factor, distance_factor = rng.choice(CHANGES)
    return {
        "value": rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]),
        "gamma_factor": gamma_factor,
        "distance_factor": distance_factor,
    }


@choice(*POWERS.values())
def new_value(gamma_factor: float, distance_factor: float) -> str:
    return POWERS[gamma_factor * distance_factor**2]


def steps(gamma_factor: float, distance_factor: float) -> dict[str, Any]:
    return {"power": gamma_factor * distance_factor**2}
