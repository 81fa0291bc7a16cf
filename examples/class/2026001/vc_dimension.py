from itertools import permutations, product

import numpy as np


def is_separable(points: np.ndarray, labels: np.ndarray) -> bool:
    positive, negative = (points[labels == 1], points[labels == -1])
    if len(positive) == 0 or len(negative) == 0:
        return True
    for p, q in permutations(points, 2):
        dx, dy = p - q
        for w in ([dx, dy], [-dy, dx]):
            if min(positive @ w) > max(negative @ w):
                return True
    return False


def is_shattered(points: np.ndarray) -> bool:
    labellings = product([-1, 1], repeat=len(points))
    return all(is_separable(points, np.array(labels)) for labels in labellings)


def shattered_triple() -> np.ndarray:
    return np.array([[0, 0], [1, 0], [0, 1]])


def impossible_labelling(points: np.ndarray) -> np.ndarray:
    labellings = np.array(list(product([-1, 1], repeat=len(points))))
    return next(labels for labels in labellings if not is_separable(points, labels))
