from typing import Any

import numpy as np

from grader import mistake, number, vector


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x, z = rng.choice([-3, -2, -1, 1, 2, 3, 4], size=(2, 2))
    # Never 1, which is its own square and its own root.
    return {"x": x, "z": z, "c": rng.choice([2, 3, 4, 5])}


@number()
def kernel(x: np.ndarray, z: np.ndarray, c: int) -> float:
    return (x @ z + c) ** 2


@mistake(kernel)
def no_constant(x: np.ndarray, z: np.ndarray) -> float:
    """The constant is missing from the bracket."""
    return (x @ z) ** 2


@mistake(kernel)
def constant_outside(x: np.ndarray, z: np.ndarray, c: int) -> float:
    """You added the constant after squaring. It belongs inside the bracket."""
    return (x @ z) ** 2 + c


@mistake(kernel)
def not_squared(x: np.ndarray, z: np.ndarray, c: int) -> float:
    """This is the bracket. The kernel is its square."""
    return x @ z + c


@mistake(kernel)
def doubled(x: np.ndarray, z: np.ndarray, c: int) -> float:
    """You doubled the bracket. The 2 is a power."""
    return 2 * (x @ z + c)


@vector(places=3)
def weights(c: int) -> np.ndarray:
    return np.array([c, np.sqrt(2 * c), np.sqrt(2)])


@mistake(weights)
def no_roots(weights: np.ndarray) -> np.ndarray:
    """These are the kernel's coefficients. Each weight is in both φ(x) and φ(z): take roots."""
    return weights**2


@mistake(weights)
def as_for_one() -> np.ndarray:
    """These are the weights for a constant of 1. The first two depend on the constant."""
    return np.sqrt([1, 2, 2])


@mistake(weights)
def root_of_the_constant(c: int) -> np.ndarray:
    """Multiplied out, the kernel holds the constant squared, and p² has to equal that."""
    return np.sqrt([c, 2 * c, 2])


@mistake(weights)
def constant_outside_the_root(c: int) -> np.ndarray:
    """In q, the constant belongs under the root, together with the 2."""
    return np.array([c, c * np.sqrt(2), np.sqrt(2)])


@number()
def unweighted(x: np.ndarray, z: np.ndarray) -> float:
    return monomials(x) @ monomials(z)


@mistake(unweighted)
def taken_for_the_kernel(kernel: float) -> float:
    """This is the kernel's value, which needs the weights. Without them the sum is different."""
    return kernel


@mistake(unweighted)
def no_first_feature(unweighted: float) -> float:
    """You left out the first feature, which adds 1·1."""
    return unweighted - 1


def monomials(v: np.ndarray) -> np.ndarray:
    return np.array([1, v[0], v[1], v[0] ** 2, v[0] * v[1], v[1] ** 2])


def steps(x: np.ndarray, z: np.ndarray, c: int) -> dict[str, Any]:
    plain = monomials(x) * monomials(z)
    return {
        "inner": x @ z,
        "of_x": monomials(x),
        "of_z": monomials(z),
        "plain": plain,
        "weighted": plain * [c**2, 2 * c, 2 * c, 1, 2, 1],
    }
