import numpy as np


def fit_normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    A = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(A.T @ A, A.T @ y)


def predict_linear(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return theta[0] + X @ theta[1:]
