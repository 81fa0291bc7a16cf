import numpy as np


def decision_values(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return X @ w + b


def distance_to_boundary(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return np.abs(decision_values(X, w, b)) / np.linalg.norm(w)


def margin_width(w: np.ndarray) -> float:
    return float(2 / np.linalg.norm(w))
