from typing import Any

import numpy as np

from grader import choice

FAMILY_OF = {
    "temperature": "gaussian",
    "identity": "gaussian",
    "spam": "bernoulli",
    "sigmoid": "bernoulli",
    "calls": "poisson",
    "exponential": "poisson",
    "language": "categorical",
    "softmax": "categorical",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"asked": rng.choice(list(FAMILY_OF))}


@choice("gaussian", "bernoulli", "poisson", "categorical")
def family(asked: str) -> str:
    return FAMILY_OF[asked]
