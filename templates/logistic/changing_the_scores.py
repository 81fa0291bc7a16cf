from typing import Any

import numpy as np

from grader import choice

EFFECT_OF = {
    "add": "same",
    "add_to_weights": "same",
    "multiply": "sharper",
    "raise_best": "sharper",
    "divide": "flatter",
    "raise_others": "flatter",
    "negate": "reversed",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        # At least 2 apart, so that raising the other scores by 1 leaves the same class ahead.
        "z": rng.permutation([rng.integers(-2, 1), rng.integers(1, 3), rng.integers(4, 6)]),
        "amount": rng.choice([2, 3, 5, 10]),
        "change": rng.choice(list(EFFECT_OF)),
    }


@choice("same", "sharper", "flatter", "reversed")
def effect(change: str) -> str:
    return EFFECT_OF[change]
