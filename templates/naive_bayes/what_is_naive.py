from typing import Any

import numpy as np

from grader import choices

TRUE = ("conditional", "few_numbers", "order_can_flip", "logs", "models_differ", "diagonal_gda")
FALSE = ("unconditional", "many_numbers", "order_kept", "copy_harmless", "discriminative", "absent")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"n": rng.integers(5, 11)}


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
