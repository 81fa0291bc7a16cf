from typing import Any

import numpy as np

from grader import choice


def draw(rng: np.random.Generator) -> dict[str, Any]:
    sizes = rng.choice([20, 30, 40, 50], size=2)
    present, vetoes = rng.integers(2), rng.integers(2, size=2)
    # A class is ruled out if none of its messages is like the new one.
    alike = rng.integers(1, 10, size=2) * (1 - vetoes)
    return {"sizes": sizes, "counts": alike if present else sizes - alike, "present": present}


@choice("zero", "one", "between", "undefined", shuffle=False)
def posterior(sizes: np.ndarray, counts: np.ndarray, present: int) -> str:
    spam, normal = steps(sizes, counts, present)["alike"]
    if spam:
        return "between" if normal else "one"
    return "zero" if normal else "undefined"


def steps(sizes: np.ndarray, counts: np.ndarray, present: int) -> dict[str, Any]:
    return {"alike": counts if present else sizes - counts}
