import numpy as np


def fit_normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X.T @ X, X.T @ y)


def predict_linear(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return theta[0] + X @ theta[1:]
