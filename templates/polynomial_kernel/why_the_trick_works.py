from typing import Any

import numpy as np

from grader import choice, choices

TRUE = ("inner_product", "flat_among_features", "infinitely_many", "linear_is_special")
FALSE = ("builds_features", "only_approximate", "any_similarity", "more_unknowns")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"degree": rng.integers(2, 6)}


@choice(
    "only_inner_products", "few_support_vectors", "convex", "always_separable", "short_w", show=4
)
def reason() -> str:
    return "only_inner_products"


@choices(*TRUE, *FALSE, show=4)
def true_statements() -> tuple[str, ...]:
    return TRUE
