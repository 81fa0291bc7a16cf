import numpy as np


def hinge_loss(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - y * scores)


def soft_margin_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    return w @ w / 2 + C * hinge_loss(y, X @ w + b).mean()
