from typing import Any

import numpy as np

from grader import choice

SINGULAR = ("multiple", "sum", "constant", "few_points")
HARMLESS = ("square", "repeated_row", "new_unit", "noise")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"n": rng.integers(3, 7), "m": rng.choice([20, 30, 50]), "k": rng.integers(2, 10)}


@choice(*SINGULAR, *HARMLESS, show=4)
def change() -> tuple[str, ...]:
    return SINGULAR
