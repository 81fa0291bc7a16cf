from typing import Any

import numpy as np

from grader import choice

TRUE = ("some_triple", "some_triple_fails", "no_four", "some_of_many", "looser_bound")
FALSE = ("every_triple", "these_three", "only_xor", "never_four", "three_errors", "tighter_bound")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    start, step = rng.integers(0, 3, size=2), rng.integers(1, 4, size=2)
    return {"line": start + np.outer([0, 1, 2], step), "many": rng.choice([10, 20, 50, 100])}


@choice(*TRUE, *FALSE, show=4)
def true_statement() -> tuple[str, ...]:
    return TRUE
