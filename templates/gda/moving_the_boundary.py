from typing import Any

import numpy as np

from grader import choice

EFFECTS = {
    "prior_up": "towards_zero",
    "prior_down": "towards_one",
    "both_wider": "unchanged",
    "one_wider": "curved",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    change = rng.choice(list(EFFECTS))
    tenths = rng.integers(1, 5) * (1 if change == "prior_up" else -1)
    return {"change": change, "phi": 0.5 + tenths / 10, "k": rng.integers(2, 6)}


@choice(*EFFECTS.values())
def effect(change: str) -> str:
    return EFFECTS[change]
