import numpy as np

from grader import mistake

from .solution import class_means, gda_boundary, gda_posterior, shared_covariance


def densities(X: np.ndarray, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """P(x | y), with one row for each class."""
    deviations = X - means[:, np.newaxis]
    squares = np.sum(deviations @ np.linalg.inv(covariance) * deviations, axis=2)
    return np.exp(-squares / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))


@mistake("class_prior")
def other_class(y: np.ndarray) -> float:
    """This is the share of class 0. φ is the share of class 1."""
    return 1 - y.mean()


@mistake("class_prior")
def count_only(y: np.ndarray) -> float:
    """This is the number of points in class 1. A share is at most 1."""
    return y.sum()


@mistake("class_prior")
def odds(y: np.ndarray) -> float:
    """You compare class 1 with class 0, which gives the odds. Compare it with all the points."""
    return y.sum() / (1 - y).sum()


@mistake("class_prior")
def tuple_counted(y: np.ndarray) -> float:
    """Your count is always 1. `np.where` returns a tuple that holds one array, not the array."""
    return len(np.where(y == 1)) / len(y)


@mistake("class_means")
def no_axis(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Without an axis, `mean` mixes all the features into one number. Each needs its own mean."""
    return np.array([X[y == label].mean() for label in (0, 1)])


@mistake("class_means")
def zeroed_rows_averaged(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You divide each class's total by all m points. The other class's rows should not count."""
    return np.array([1 - y, y]) @ X / len(X)


@mistake("class_means")
def totals(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """These are the classes' totals, not yet their means."""
    return np.array([1 - y, y]) @ X


@mistake("class_means")
def classes_swapped(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The rows are in the wrong order. Class 0 comes first."""
    return class_means(X, 1 - y)


@mistake("class_means")
def means_as_columns(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Your means are the columns. Each class should have a row."""
    return class_means(X, y).T


@mistake("shared_covariance")
def one_fewer(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You divide by m - 1, as `np.cov` does by default. Maximum likelihood divides by m."""
    return shared_covariance(X, y) * len(X) / (len(X) - 1)


@mistake("shared_covariance")
def two_fewer(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """This is the unbiased estimate, which divides by m - 2. Maximum likelihood divides by m."""
    return shared_covariance(X, y) * len(X) / (len(X) - 2)


@mistake("shared_covariance")
def not_divided(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """This is the sum of the outer products, not yet their mean."""
    return shared_covariance(X, y) * len(X)


@mistake("shared_covariance")
def classes_weighted_equally(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You give the two classes an equal say. It is each point that should have an equal say."""
    return (np.cov(X[y == 0].T, ddof=0) + np.cov(X[y == 1].T, ddof=0)) / 2


@mistake("shared_covariance")
def one_overall_mean(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You measure from the mean of all the points, so the gap between classes counts as spread."""
    return np.cov(X.T, ddof=0)


@mistake("shared_covariance")
def zeroed_rows_centred(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You set the other class's rows to 0 and keep them, so they count as points at the origin."""
    masks = np.array([1 - y, y])[:, :, np.newaxis]
    deviations = np.vstack(list(masks * X - class_means(X, y)[:, np.newaxis]))
    return deviations.T @ deviations / len(X)


@mistake("shared_covariance")
def variances_only(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Your entries off the diagonal are 0. They should say how two features vary together."""
    return np.diag(np.diag(shared_covariance(X, y)))


@mistake("shared_covariance")
def dot_for_outer(X: np.ndarray, y: np.ndarray) -> float:
    """For a flat array, `d @ d.T` is the dot product, one number. An outer product is a matrix."""
    return np.trace(shared_covariance(X, y))


@mistake("gda_boundary")
def half_missing(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The weights are right, but a factor ½ is missing from the part of b that holds the means."""
    w = gda_boundary(phi, means, covariance)[1:]
    return np.append(np.log(phi / (1 - phi)) - w @ means.sum(axis=0), w)


@mistake("gda_boundary")
def through_the_midpoint(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Your b ignores the prior. The boundary runs through the midpoint only when φ = 0.5."""
    return gda_boundary(0.5, means, covariance)


@mistake("gda_boundary")
def odds_inverted(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The prior pulls b the wrong way. A commoner class 1 should raise every score."""
    return gda_boundary(1 - phi, means, covariance)


@mistake("gda_boundary")
def odds_without_brackets(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Your b is infinite. Are brackets missing round 1 - φ? Python divides before it subtracts."""
    return np.append(-np.log(1 - phi / phi), gda_boundary(phi, means, covariance)[1:])


@mistake("gda_boundary")
def not_inverted(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """You multiply by Σ, where it has to be undone. A noisy feature should count for less."""
    return gda_boundary(phi, means, np.linalg.inv(covariance))


@mistake("gda_boundary")
def correlations_ignored(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """You use only the diagonal of Σ. The correlations between features tilt the boundary too."""
    return gda_boundary(phi, means, np.diag(np.diag(covariance)))


@mistake("gda_boundary")
def signs_reversed(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """These are the log odds of class 0. A positive score should favour class 1."""
    return -gda_boundary(phi, means, covariance)


@mistake("gda_boundary")
def intercept_last(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The numbers are right, but b is last. Here it comes first."""
    return np.roll(gda_boundary(phi, means, covariance), -1)


@mistake("gda_boundary")
def weight_overwritten(phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Your b has replaced the first weight. θ needs one more entry than there are features."""
    return np.delete(gda_boundary(phi, means, covariance), 1)


@mistake("gda_posterior")
def prior_dropped(
    X: np.ndarray, phi: float, means: np.ndarray, covariance: np.ndarray
) -> np.ndarray:
    """You compare the two densities alone. Bayes' rule also weighs each by its class's prior."""
    return gda_posterior(X, 0.5, means, covariance)


@mistake("gda_posterior")
def complement(X: np.ndarray, phi: float, means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """This is the probability of class 0. Check the sign in your exponent."""
    return 1 - gda_posterior(X, phi, means, covariance)


@mistake("gda_posterior")
def log_odds_only(
    X: np.ndarray, phi: float, means: np.ndarray, covariance: np.ndarray
) -> np.ndarray:
    """These are the log odds. One more step turns them into probabilities."""
    theta = gda_boundary(phi, means, covariance)
    return theta[0] + X @ theta[1:]


@mistake("gda_posterior")
def not_normalised(
    X: np.ndarray, phi: float, means: np.ndarray, covariance: np.ndarray
) -> np.ndarray:
    """This is class 1's prior times its density. It has to be weighed against class 0's."""
    return phi * densities(X, means, covariance)[1]


@mistake("gda_posterior")
def densities_underflow(
    X: np.ndarray, phi: float, means: np.ndarray, covariance: np.ndarray
) -> np.ndarray:
    """Your formula is right, but far from both means it divides 0 by 0. Stay in logs for longer."""
    zero, one = densities(X, means, covariance)
    return phi * one / (phi * one + (1 - phi) * zero)
