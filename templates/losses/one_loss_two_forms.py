from typing import Any

import numpy as np

from grader import choices

TRUE = ("from_probability", "from_score", "minus_one", "mirrored")
FALSE = ("score_as_probability", "label_zero", "class_one", "plus_one")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Between 0 and 1, so that the score could be taken for a probability.
    return {"z": rng.choice([0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 0.9])}


@choices(*TRUE, *FALSE, show=4)
def equal_to_the_loss() -> tuple[str, ...]:
    return TRUE


def steps(z: float) -> dict[str, Any]:
    return {"p": 1 / (1 + np.exp(-z)), "value": np.log1p(np.exp(z))}
