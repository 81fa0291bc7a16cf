from typing import Any

import numpy as np

from grader import mistake, vector


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    X = np.column_stack([np.ones(4, dtype=int), rng.integers(-1, 4, size=(4, 2))])
    if np.linalg.matrix_rank(X) < 3 or len(np.unique(X, axis=0)) < 4:
        return None
    theta = rng.choice([-2, -1, 1, 2, 3], size=3, replace=False)
    return {"X": X, "theta": theta, "y": X @ theta + rng.integers(-2, 3, size=4)}


@vector()
def residuals(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return y - X @ theta


@mistake(residuals)
def turned_round(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The signs are reversed. A residual here is the target minus the prediction."""
    return X @ theta - y


@mistake(residuals)
def predictions_only(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """These are the predictions. A residual is what a prediction leaves of its target."""
    return X @ theta


@mistake(residuals)
def intercept_dropped(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The intercept is missing from your predictions."""
    return y - X[:, 1:] @ theta[1:]


@vector()
def leftover(X: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    return X.T @ residuals


@mistake(leftover)
def targets_instead(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """This is Xᵀy. Multiply the columns by the residuals."""
    return X.T @ y


@mistake(leftover)
def averaged(X: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """You divided by the number of points. A matrix product only adds."""
    return X.T @ residuals / len(X)


@mistake(leftover)
def sizes_only(X: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """You dropped the residuals' signs. Misses above and below are meant to cancel."""
    return X.T @ np.abs(residuals)


def steps(X: np.ndarray, theta: np.ndarray) -> dict[str, Any]:
    return {"fitted": X @ theta, "columns": X.T}
