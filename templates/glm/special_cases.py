from typing import Any

import numpy as np

from grader import choices

TRUE = (
    "linear_in_glm",
    "logistic_in_glm",
    "logistic_in_softmax",
    "normal_equation_in_newton",
    "one_gradient",
)
FALSE = (
    "logistic_in_linear",
    "svm_in_glm",
    "poisson_in_logistic",
    "softmax_in_logistic",
    "one_closed_form",
)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"classes": rng.choice([3, 4, 5, 10])}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
