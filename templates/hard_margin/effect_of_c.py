from typing import Any

import numpy as np

from grader import choice

WAYS = ("never_up", "never_down", "always_moves", "either_way")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    before, after = rng.choice([0.01, 0.1, 1, 10, 100], size=2, replace=False)
    return {"before": before, "after": after, "asked": rng.choice(["width", "hinge", "norm"])}


@choice(*WAYS)
def in_the_objective(before: float, after: float, asked: str) -> str:
    return "never_down" if (asked == "norm") == (after > before) else "never_up"


@choice(*WAYS)
def errors() -> str:
    return "either_way"
