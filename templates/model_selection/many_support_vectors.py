from typing import Any

import numpy as np

from grader import choice


def draw(rng: np.random.Generator) -> dict[str, Any]:
    m, case = rng.choice([200, 300, 400, 500]), rng.choice(["over", "under", "unknown"])
    low, high = (52, 62) if case == "under" else (99, 101)
    return {
        "m": m,
        "support": m - rng.integers(4, 16),
        "case": case,
        "train": rng.integers(low, high),
        "valid": rng.integers(50, 58) if case == "under" else rng.integers(66, 80),
        "gamma": rng.choice([100, 200, 500]),
    }


@choice("overfits", "underfits", "cannot_tell", "fits_well")
def diagnosis(case: str) -> str:
    return {"over": "overfits", "under": "underfits", "unknown": "cannot_tell"}[case]


@choice("short_reach", "long_reach", "all_wrong", "raises_c")
def large_gamma() -> str:
    return "short_reach"
