import numpy as np

from grader import mistake

from .solution import fit_normal_equation


def design(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


@mistake("fit_normal_equation")
def no_ones(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """There is no intercept, so your fit is forced through the origin. X has no column of ones."""
    return np.linalg.solve(X.T @ X, X.T @ y)


@mistake("fit_normal_equation")
def intercept_last(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The numbers are right, but the intercept is last. Here it comes first."""
    return np.roll(fit_normal_equation(X, y), -1)


@mistake("fit_normal_equation")
def nothing_solved(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You multiply by AᵀA. To get θ on its own, that multiplication has to be undone."""
    A = design(X)
    return A.T @ A @ A.T @ y


@mistake("fit_normal_equation")
def reciprocals(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """`** -1` and `1 /` work entry by entry, which is not the inverse of a matrix."""
    A = design(X)
    return (A.T @ A) ** -1 @ A.T @ y


@mistake("fit_normal_equation")
def mean_as_intercept(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Your intercept is the mean of y. That is right only when every feature has mean 0."""
    return fit_normal_equation(X - X.mean(axis=0), y)


@mistake("predict_linear")
def intercept_read_last(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You take the last entry of theta as the intercept. Here it is the first."""
    return X @ theta[:-1] + theta[-1]


@mistake("predict_linear")
def intercept_dropped(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The intercept is missing from your predictions."""
    return X @ theta[1:]


@mistake("predict_linear")
def not_summed(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """`*` multiplies entry by entry. A prediction also adds up each row's products."""
    return theta[0] + X * theta[1:]


@mistake("predict_linear")
def intercept_for_each_feature(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You add the intercept once for every feature. Each prediction needs it just once."""
    return np.sum(theta[0] + X * theta[1:], axis=1)
