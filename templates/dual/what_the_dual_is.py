from typing import Any

import numpy as np

from grader import choices

TRUE = ("one_per_point", "same_classifier", "only_inner_products", "classes_balance")
FALSE = ("one_per_feature", "approximation", "sum_to_one", "coef_is_alpha")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"m": rng.choice([60, 80, 150, 400]), "n": rng.choice([5, 20, 500, 2000])}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
