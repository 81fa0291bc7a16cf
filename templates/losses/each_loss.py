from typing import Any

import numpy as np

from grader import mistake, number, vector

SIGNS, BITS = np.array([1, -1]), np.array([1, 0])


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "target": rng.integers(-3, 8),
        "prediction": rng.integers(-4, 14) / 2,
        "z": rng.choice([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 2.5], size=2, replace=False),
        "p": rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9], 2, replace=False),
    }


@number()
def squared(target: float, prediction: float) -> float:
    return (target - prediction) ** 2 / 2


@mistake(squared)
def no_half(target: float, prediction: float) -> float:
    """The factor ½ is missing."""
    return (target - prediction) ** 2


@mistake(squared)
def size_of_error(target: float, prediction: float) -> float:
    """This is the size of the error. The loss is built from its square."""
    return abs(target - prediction)


@mistake(squared)
def not_squared(target: float, prediction: float) -> float:
    """You halved the error without squaring it."""
    return abs(target - prediction) / 2


@vector(places=3)
def logistic(z: np.ndarray) -> np.ndarray:
    return np.log1p(np.exp(-SIGNS * z))


@mistake(logistic)
def label_ignored(z: np.ndarray) -> np.ndarray:
    """You left the label out. For y = -1 it turns the exponent's sign around."""
    return np.log1p(np.exp(-z))


@mistake(logistic)
def sign_flipped(z: np.ndarray) -> np.ndarray:
    """The exponent has the wrong sign: a right prediction should have the smaller loss."""
    return np.log1p(np.exp(SIGNS * z))


@mistake(logistic)
def hinge_instead(z: np.ndarray) -> np.ndarray:
    """These are hinge losses. The logistic loss is smooth, and never quite 0."""
    return np.maximum(0, 1 - SIGNS * z)


@mistake(logistic)
def base_ten(logistic: np.ndarray) -> np.ndarray:
    """You used the logarithm to base 10. On a calculator the natural one is ln."""
    return logistic / np.log(10)


@mistake(logistic)
def base_two(logistic: np.ndarray) -> np.ndarray:
    """You used the logarithm to base 2, not the natural one."""
    return logistic / np.log(2)


@vector(places=3)
def entropy(p: np.ndarray) -> np.ndarray:
    return -np.log(np.where(BITS, p, 1 - p))


@mistake(entropy)
def only_class_one(p: np.ndarray) -> np.ndarray:
    """You kept only the first term. For y = 0 it is the second that counts."""
    return -BITS * np.log(p)


@mistake(entropy)
def always_class_one(p: np.ndarray) -> np.ndarray:
    """You took -ln p for both. p is the probability of class 1, not of the true class."""
    return -np.log(p)


@mistake(entropy)
def classes_swapped(p: np.ndarray) -> np.ndarray:
    """p and 1 - p have changed places."""
    return -np.log(np.where(BITS, 1 - p, p))


@mistake(entropy)
def no_logarithm(p: np.ndarray) -> np.ndarray:
    """These are the probabilities given to the wrong class. The loss takes a logarithm."""
    return np.abs(BITS - p)


def steps(z: np.ndarray, p: np.ndarray) -> dict[str, Any]:
    return {"exponents": -SIGNS * z, "rest": 1 - p[1]}
