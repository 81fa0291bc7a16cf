from typing import Any

import numpy as np

from grader import mistake, number, vector


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x, z = rng.choice([-3, -2, -1, 1, 2, 3, 4], size=(2, 2))
    return {"x": x, "z": z}


@number()
def kernel(x: np.ndarray, z: np.ndarray) -> float:
    return (x @ z) ** 2


@mistake(kernel)
def not_squared(x: np.ndarray, z: np.ndarray) -> float:
    """This is the inner product. The kernel is its square."""
    return x @ z


@mistake(kernel)
def each_term_squared(x: np.ndarray, z: np.ndarray) -> float:
    """You squared the two products and then added, which loses the cross term. Add first."""
    return x**2 @ z**2


@mistake(kernel)
def x_with_itself(x: np.ndarray) -> float:
    """You used x·x. The inner product is between x and z."""
    return (x @ x) ** 2


@mistake(kernel)
def from_the_distance(x: np.ndarray, z: np.ndarray) -> float:
    """You used ‖x - z‖², as the RBF kernel does. This kernel uses the inner product."""
    return ((x - z) @ (x - z)) ** 2


@vector()
def terms(x: np.ndarray, z: np.ndarray) -> np.ndarray:
    first, second = x * z
    return np.array([first**2, 2 * first * second, second**2])


@mistake(terms)
def no_root_two(terms: np.ndarray) -> np.ndarray:
    """The middle term lacks a factor: both φ(x) and φ(z) have a √2 there."""
    return terms * [1, 0.5, 1]


@mistake(terms)
def two_for_root_two(terms: np.ndarray) -> np.ndarray:
    """The middle term is twice too large: √2 times √2 is 2."""
    return terms * [1, 2, 1]


def steps(x: np.ndarray, z: np.ndarray) -> dict[str, Any]:
    return {"inner": x @ z}
