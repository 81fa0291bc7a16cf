from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    deviations = rng.integers(-3, 4, size=7)
    deviations = np.append(deviations, -deviations.sum())
    # A whole mean, and a variance with at most two decimals that keeps gamma away from 0.
    if not 10 <= deviations @ deviations <= 44:
        return None
    return {"X": rng.integers(1, 5) + rng.permutation(deviations).reshape(4, 2)}


@number()
def variance(X: np.ndarray) -> float:
    return X.var()


@mistake(variance)
def column_by_column(X: np.ndarray) -> float:
    """You measured each column from its own mean. 'scale' pools all the entries."""
    return X.var(axis=0).mean()


@mistake(variance)
def sample_variance(X: np.ndarray) -> float:
    """You divided by one less than the number of entries. Divide by all of them."""
    return X.var(ddof=1)


@mistake(variance)
def standard_deviation(X: np.ndarray) -> float:
    """This is the standard deviation. The variance is its square."""
    return X.std()


@mistake(variance)
def not_centred(X: np.ndarray) -> float:
    """You squared the entries themselves. Subtract their mean first."""
    return np.mean(X**2)


@number(places=3)
def gamma(X: np.ndarray, variance: float) -> float:
    return 1 / (X.shape[1] * variance)


@mistake(gamma)
def rows_for_features(X: np.ndarray, variance: float) -> float:
    """You counted the rows, which are the points. The features are the columns."""
    return 1 / (len(X) * variance)


@mistake(gamma)
def root_of_variance(X: np.ndarray, variance: float) -> float:
    """You used the standard deviation. 'scale' uses the variance."""
    return 1 / (X.shape[1] * np.sqrt(variance))


@mistake(gamma)
def no_variance(X: np.ndarray) -> float:
    """This is scikit-learn's 'auto', which ignores how spread out the data is."""
    return 1 / X.shape[1]


@mistake(gamma)
def no_features(variance: float) -> float:
    """The number of features is missing. More features make for longer distances."""
    return 1 / variance


def steps(X: np.ndarray) -> dict[str, Any]:
    squares = (X.ravel() - X.mean()) ** 2
    return {"sum": X.sum(), "mean": X.mean(), "squares": squares}
