from typing import Any

import numpy as np

from grader import choices

TRUE = ("learns_classes", "can_sample", "logistic_form", "less_data", "safer", "estimates_differ")
FALSE = ("logistic_generative", "converse", "same_weights", "always_better", "iterates", "diagonal")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
