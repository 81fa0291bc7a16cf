from typing import Any

import numpy as np

from grader import choice


def draw(rng: np.random.Generator) -> dict[str, Any]:
    size = rng.choice([20, 40, 50, 100])
    return {
        "m": size * rng.integers(4, 13) + size // 2,
        "size": size,
        "epochs": rng.integers(2, 6),
        "method": rng.choice(["batch", "minibatch", "stochastic"]),
    }


@choice("batch", "minibatch", "stochastic", "remainder_dropped", "one_epoch", "times_size", show=4)
def updates(method: str) -> str:
    return method


def steps(m: int, size: int) -> dict[str, Any]:
    return {"full": m // size}
