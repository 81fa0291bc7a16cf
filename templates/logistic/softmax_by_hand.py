from typing import Any

import numpy as np

from grader import mistake, vector


def draw(rng: np.random.Generator) -> dict[str, Any]:
    offsets = rng.choice([0, 0.5, 1, 1.5, 2, 2.5, 3], size=3, replace=False)
    return {"z": rng.choice([800, 900, 1000, 2000]) + offsets}


@vector()
def shifted(z: np.ndarray) -> np.ndarray:
    return z - z.max()


@mistake(shifted)
def smallest_subtracted(z: np.ndarray) -> np.ndarray:
    """You subtracted the smallest score. Only the largest is sure to leave none above 0."""
    return z - z.min()


@mistake(shifted)
def wrong_way_round(z: np.ndarray) -> np.ndarray:
    """You took each score from the largest, which reverses the classes' order."""
    return z.max() - z


@vector(places=3, points=2)
def probabilities(shifted: np.ndarray) -> np.ndarray:
    return np.exp(shifted) / np.exp(shifted).sum()


@mistake(probabilities)
def not_normalised(shifted: np.ndarray) -> np.ndarray:
    """These are the exponentials. They have still to be scaled to add up to 1."""
    return np.exp(shifted)


@mistake(probabilities)
def no_exponential(shifted: np.ndarray) -> np.ndarray:
    """You divided the shifted scores by their sum, without taking powers of e first."""
    return shifted / shifted.sum()


@mistake(probabilities)
def all_alike() -> np.ndarray:
    """The scores look nearly equal, but softmax goes by their differences, not their ratios."""
    return np.full(3, 1 / 3)


@mistake(probabilities)
def negated(shifted: np.ndarray) -> np.ndarray:
    """The exponents have the wrong sign. The highest score should be the likeliest class."""
    return probabilities(-shifted)


@mistake(probabilities)
def sigmoid_of_each(shifted: np.ndarray) -> np.ndarray:
    """Each score went through its own sigmoid. Softmax divides them all by one sum."""
    return 1 / (1 + np.exp(-shifted))


def steps(z: np.ndarray, shifted: np.ndarray) -> dict[str, Any]:
    return {"largest": z.max(), "powers": np.exp(shifted), "power_sum": np.exp(shifted).sum()}
