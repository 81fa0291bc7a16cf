from typing import Any

import numpy as np

from grader import choice


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "factor": rng.choice([2, 3, 4, 5, 10]),
        "asked": rng.choice(["score", "distance", "width", "penalty"]),
    }


@choice("times", "divided", "same", "squared")
def effect(asked: str) -> str:
    return {"score": "times", "distance": "same", "width": "divided", "penalty": "squared"}[asked]
