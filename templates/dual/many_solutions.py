from typing import Any

import numpy as np

from grader import choices

TRUE = ("bottom", "top", "even", "uneven")
FALSE = ("crossed", "signed", "doubled", "unbalanced")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"d": rng.choice([0.5, 1, 2]), "h": rng.integers(1, 5), "t": rng.choice([0.2, 0.4, 0.8])}


@choices(*TRUE, *FALSE, show=4)
def optimal() -> tuple[str, ...]:
    return TRUE


def steps(d: float, t: float) -> dict[str, Any]:
    shares = {
        "bottom": (1, 0, 1, 0),
        "top": (0, 1, 0, 1),
        "even": (0.5, 0.5, 0.5, 0.5),
        "uneven": (t, 1 - t, t, 1 - t),
        "crossed": (t, 1 - t, 1 - t, t),
        "signed": (-1, 0, 1, 0),
        "doubled": (1, 1, 1, 1),
        "unbalanced": (0, 0, 1, 0),
    }
    total = 2 / d**2
    return {"s": total, "alpha": {name: total * np.array(row) for name, row in shares.items()}}
