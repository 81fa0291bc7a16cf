from typing import Any

import numpy as np

from grader import choice

RESULT_OF = {
    "sigmoid_high": "one",
    "sigmoid_low": "zero",
    "ratio_high": "nan",
    "loss": "infinity",
    "softmax": "nan",
    "log_sigmoid": "infinity",
    "ratio_low": "zero",
    "shifted": "one",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"z": rng.choice([750, 800, 900, 1000, 2000]), "formula": rng.choice(list(RESULT_OF))}


@choice("zero", "one", "infinity", "nan")
def result(formula: str) -> str:
    return RESULT_OF[formula]
