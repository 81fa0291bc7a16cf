from typing import Any

import numpy as np

from grader import choices

TRUE = ("flat_boundary", "two_class_softmax", "symmetric", "needs_iteration", "predict_proba")
FALSE = ("curved_boundary", "score_of_a_half", "closed_form", "doubles", "library_default")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"z": rng.choice([0.5, 1, 1.5, 2, 3])}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
