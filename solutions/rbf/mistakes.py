import numpy as np

from grader import mistake


def squared_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    return np.sum((X[:, np.newaxis] - Z) ** 2, axis=2)


@mistake("rbf_kernel")
def distance_not_squared(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """Your exponent holds the distance. It needs the square of the distance."""
    return np.exp(-gamma * np.sqrt(squared_distances(X, Z)))


@mistake("rbf_kernel")
def grows_with_distance(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """Your values grow with distance, so a minus sign is lost or cancelled. K is at most 1."""
    return np.exp(gamma * squared_distances(X, Z))


@mistake("rbf_kernel")
def gamma_as_sigma(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """You use gamma as the width σ of other books. Here it simply multiplies the exponent."""
    return np.exp(-squared_distances(X, Z) / (2 * gamma**2))


@mistake("rbf_kernel")
def divided_by_gamma(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """You divide by gamma. A larger gamma should make the kernel fade faster."""
    return np.exp(-squared_distances(X, Z) / gamma)


@mistake("rbf_kernel")
def exponent_halved(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """Your exponent has an extra ½. The ½ of a Gaussian is already inside gamma."""
    return np.exp(-gamma * squared_distances(X, Z) / 2)


@mistake("rbf_kernel")
def transposed(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """Your matrix is transposed. Its rows should go with X, and its columns with Z."""
    return np.exp(-gamma * squared_distances(Z, X))


@mistake("rbf_kernel")
def second_set_ignored(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """You compare X with itself, and never use Z."""
    return np.exp(-gamma * squared_distances(X, X))


@mistake("rbf_kernel")
def rows_paired_off(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """`X - Z` pairs each row with just one other. Every row of X must meet every row of Z."""
    return np.exp(-gamma * np.sum((X - Z) ** 2, axis=1))


@mistake("gamma_scale")
def column_by_column(X: np.ndarray) -> float:
    """You take each column's variance about its own mean. 'scale' pools all the entries."""
    return 1 / (X.shape[1] * X.var(axis=0).mean())


@mistake("gamma_scale")
def sample_variance(X: np.ndarray) -> float:
    """Your variance divides by one less than the number of entries. Divide by all of them."""
    return 1 / (X.shape[1] * X.var(ddof=1))


@mistake("gamma_scale")
def standard_deviation(X: np.ndarray) -> float:
    """You use the standard deviation. The variance is its square."""
    return 1 / (X.shape[1] * X.std())


@mistake("gamma_scale")
def rows_for_features(X: np.ndarray) -> float:
    """You count the rows, which are the points. The features are the columns."""
    return 1 / (len(X) * X.var())


@mistake("gamma_scale")
def no_variance(X: np.ndarray) -> float:
    """This is scikit-learn's 'auto', which ignores how spread out the data is."""
    return 1 / X.shape[1]


@mistake("gamma_scale")
def variance_on_top(X: np.ndarray) -> float:
    """You multiply by the variance: are brackets missing? Wider data needs a smaller gamma."""
    return 1 / X.shape[1] * X.var()
