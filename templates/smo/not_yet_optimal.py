from typing import Any

import numpy as np

from grader import choices

SETTLED = ("zero_beyond", "between_on_edge", "full_inside", "full_wrong")
UNSETTLED = ("zero_inside", "between_beyond", "between_inside", "full_beyond")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    C = rng.choice([1, 2, 5, 10])
    return {
        "C": C,
        "between": C * rng.integers(1, 10, size=3) / 10,
        "beyond": rng.integers(12, 30, size=3) / 10,
        "inside": rng.integers(1, 9, size=3) / 10,
        "wrong": -rng.integers(1, 20) / 10,
    }


@choices(*SETTLED, *UNSETTLED, show=5)
def violators() -> tuple[str, ...]:
    return UNSETTLED
