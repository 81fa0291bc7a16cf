from typing import Any

import numpy as np

from grader import choice, choices

TRUE = ("alpha_above_zero", "enough_to_predict", "can_be_wrong", "edge_may_be_idle")
FALSE = ("all_on_edges", "need_a_loss", "one_from_each", "equal_numbers")
PLACES = {"beyond": (11, 30), "edge": (10, 11), "inside": (1, 10), "wrong_side": (-25, 0)}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    y, tenths = rng.choice([-1, 1]), rng.integers(*PLACES[rng.choice(list(PLACES))])
    return {"y": y, "score": y * tenths / 10}


@choice("surely", "surely_not", "cannot_tell")
def this_point(y: int, score: float) -> str:
    return "cannot_tell" if y * score == 1 else "surely" if y * score < 1 else "surely_not"


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
