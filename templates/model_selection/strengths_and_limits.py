from typing import Any

import numpy as np

from grader import choice, choices

TRUE = ("many_features", "global_optimum", "keeps_support", "small_c_regularises")
FALSE = ("gives_probabilities", "ignores_units", "defaults_suffice", "best_c_carries_over")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"factor": rng.choice([3, 4, 5, 10]), "grown": rng.choice(["points", "features"])}


@choice("same", "times", "squared", "cubed")
def kernel_matrix(grown: str) -> str:
    return "squared" if grown == "points" else "same"


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
