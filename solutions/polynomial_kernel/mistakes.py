import numpy as np

from grader import mistake

from .solution import quadratic_features_with_constant, score_as_quadratic

Array = np.ndarray
Terms = tuple[Array, Array, float]


def by_degree(X: Array, constant: float, linear: float, cross: float) -> Array:
    """The usual order: 1, x1, x2, x1², x1·x2, x2², each kind with a weight of its own."""
    i, j = np.triu_indices(X.shape[1])
    products = np.where(i == j, 1, cross) * X[:, i] * X[:, j]
    return np.column_stack([np.full(len(X), constant), linear * X, products])


@mistake("poly_kernel")
def no_constant(X: Array, Z: Array, degree: int, coef0: float) -> Array:
    """coef0 is not used, so the kernel has no terms of lower degree."""
    return (X @ Z.T) ** degree


@mistake("poly_kernel")
def constant_outside(X: Array, Z: Array, degree: int, coef0: float) -> Array:
    """You add coef0 after taking the power. It belongs inside the bracket."""
    return (X @ Z.T) ** degree + coef0


@mistake("poly_kernel")
def power_of_each_term(X: Array, Z: Array, degree: int, coef0: float) -> Array:
    """You raise each term to the power and then add, which loses the cross terms. Add first."""
    return X**degree @ Z.T**degree + coef0**degree


@mistake("poly_kernel")
def library_gamma(X: Array, Z: Array, degree: int, coef0: float) -> Array:
    """You divide x·z by the number of features, as scikit-learn can. Here gamma is 1."""
    return (X @ Z.T / X.shape[1] + coef0) ** degree


@mistake("poly_kernel")
def always_squared(X: Array, Z: Array, degree: int, coef0: float) -> Array:
    """You always square. The power is the degree that is passed in."""
    return (X @ Z.T + coef0) ** 2


@mistake("poly_kernel")
def rows_are_z(X: Array, Z: Array, degree: int, coef0: float) -> Array:
    """Your matrix is transposed. Each row should belong to one row of X."""
    return (Z @ X.T + coef0) ** degree


@mistake("quadratic_features")
def plain_cross_term(X: Array) -> Array:
    """Your mixed feature has no weight. Multiply (x·z)² out, and look at its middle term."""
    return by_degree(X, 0, 0, 1)[:, 3:]


@mistake("quadratic_features")
def doubled_cross_term(X: Array) -> Array:
    """Your weight of 2 is in both φ(x) and φ(z), so the inner product gets it twice."""
    return by_degree(X, 0, 0, 2)[:, 3:]


@mistake("quadratic_features")
def squares_only(X: Array) -> Array:
    """You only square each coordinate. The square of a sum also has a cross term."""
    return X**2


@mistake("quadratic_features_with_constant")
def unweighted_monomials(X: Array, coef0: float) -> Array:
    """These are the plain monomials, as PolynomialFeatures gives them. The kernel weights them."""
    return by_degree(X, 1, 1, 1)


@mistake("quadratic_features_with_constant")
def constant_taken_as_one(X: Array, coef0: float) -> Array:
    """This map is for coef0 = 1. The constant and the linear features depend on coef0."""
    return by_degree(X, 1, np.sqrt(2), np.sqrt(2))


@mistake("quadratic_features_with_constant")
def root_of_the_constant(X: Array, coef0: float) -> Array:
    """Your constant feature adds coef0 to the inner product, but the kernel has coef0²."""
    return by_degree(X, np.sqrt(coef0), np.sqrt(2 * coef0), np.sqrt(2))


@mistake("quadratic_features_with_constant")
def constant_outside_the_root(X: Array, coef0: float) -> Array:
    """Your linear features add 2·coef0²·x·z. Their weight is in both φ(x) and φ(z)."""
    return by_degree(X, coef0, np.sqrt(2) * coef0, np.sqrt(2))


@mistake("quadratic_features_with_constant")
def two_features_only(X: Array, coef0: float) -> Array:
    """You use the first two columns of X only. Here X can have any number of them."""
    return quadratic_features_with_constant(X[:, :2], coef0)


@mistake("score_as_quadratic")
def linear_term_halved(X: Array, y: Array, alpha: Array, b: float, coef0: float) -> Terms:
    """v is half what it should be. Look at the middle term of (x·z + coef0)²."""
    return score_as_quadratic(X, y, alpha, b, coef0 / 2)


@mistake("score_as_quadratic")
def no_labels(X: Array, y: Array, alpha: Array, b: float, coef0: float) -> Terms:
    """The labels are missing. alpha has no sign, so both classes pull the same way."""
    return score_as_quadratic(X, np.abs(y), alpha, b, coef0)


@mistake("score_as_quadratic")
def outer_product_of_w(X: Array, y: Array, alpha: Array, b: float, coef0: float) -> Terms:
    """You add the points up into a w, and square w·z. Each point's term is squared by itself."""
    w = (y * alpha) @ X
    return np.outer(w, w), 2 * coef0 * w, b


@mistake("score_as_quadratic")
def constant_added_once(X: Array, y: Array, alpha: Array, b: float, coef0: float) -> Terms:
    """You add coef0² to c once. It comes with every training point, weighted by y·α."""
    return score_as_quadratic(X, y, alpha, b + coef0**2, coef0)
