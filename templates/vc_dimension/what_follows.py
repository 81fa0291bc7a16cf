from typing import Any

import numpy as np

from grader import choice

CONCLUSIONS = {
    "one_shattered": "at_least",
    "one_shattered_one_not": "at_least",
    "none_shattered": "below",
    "one_shattered_none_larger": "exactly",
    "one_fails": "nothing",
    "one_labelling": "nothing",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"k": rng.integers(4, 10), "evidence": rng.choice(list(CONCLUSIONS))}


@choice("at_least", "exactly", "below", "nothing")
def conclusion(evidence: str) -> str:
    return CONCLUSIONS[evidence]
