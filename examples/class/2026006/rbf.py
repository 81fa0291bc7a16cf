import numpy as np


def rbf_kernel(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    differences = X[:, np.newaxis] - Z
    return np.exp(-gamma * np.sum(differences**2, axis=2))


def gamma_scale(X: np.ndarray) -> float:
    return float(1 / (X.shape[2] * X.var()))
