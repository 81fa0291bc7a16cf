from typing import Any

import numpy as np

from grader import choice

LOSS_OF = {
    "regression": "squared",
    "overshoot": "squared",
    "logistic_regression": "logistic",
    "never_zero": "logistic",
    "svm": "hinge",
    "flat": "hinge",
    "network": "entropy",
    "probability": "entropy",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"asked": rng.choice(list(LOSS_OF))}


@choice("squared", "logistic", "hinge", "entropy")
def loss(asked: str) -> str:
    return LOSS_OF[asked]
