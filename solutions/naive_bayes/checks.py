import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# Rows, classes, features. Equal sizes hide a transpose, and a 1 catches a dropped axis.
SHAPES = [(5, 2, 4), (3, 3, 3), (1, 4, 6), (4, 2, 1), (6, 5, 3)]
MANY = 600
# Adding up that many logs in float32 moves a posterior by up to about 0.002.
LONG_SUM_ERROR = 0.01


def unequal_priors(rng: Generator, K: int) -> np.ndarray:
    weights = rng.permutation(np.arange(K) + rng.uniform(0.3, 0.8, size=K))
    return weights / weights.sum()


def coin_flips(rng: Generator, m: int, n: int) -> np.ndarray:
    """Half of the entries are 1, however few there are."""
    return rng.permutation(np.arange(m * n) % 2.0).reshape(m, n)


def agree_on_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    for m, K, n in SHAPES:
        model = unequal_priors(rng, K), rng.uniform(0.02, 0.98, size=(K, n))
        X = coin_flips(rng, m, n)
        assert_close(student(X, *model), reference(X, *model))


def long_rows(rng: Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows whose log joints are from about -100 to -1300, with three classes that stay close."""
    X = 1.0 * (rng.random((3, MANY)) < [[0.95], [0.03], [0.8]])
    probabilities = rng.uniform(0.05, 0.15, size=MANY) * rng.uniform(0.95, 1.05, size=(3, MANY))
    return X, unequal_priors(rng, 3), probabilities


@check("bayes_rule")
def rule_for_any_classes(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of classes, and for likelihoods that are tiny or above 1."""
    for K, size in ((4, 1.0), (2, 1e-20), (3, 8.0), (7, 0.1)):
        priors, likelihoods = unequal_priors(rng, K), size * rng.uniform(0.05, 0.9, size=K)
        assert_close(student(priors, likelihoods), reference(priors, likelihoods))


@check("fit_naive_bayes")
def fit_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of classes and of features, and any smoothing."""
    cases = [([3, 8], 5, 1.0), ([4, 1, 2], 3, 2.5), ([5, 2], 1, 0.3), ([1, 3, 6, 2], 12, 0.01)]
    for sizes, n, smoothing in cases:
        y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        X = coin_flips(rng, len(y), n)
        assert_close(student(X, y, smoothing), reference(X, y, smoothing))


@check("bernoulli_log_joint")
def joint_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of rows, classes and features."""
    agree_on_any_shape(student, reference, rng)


@check("bernoulli_log_joint")
def joint_of_long_rows(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for hundreds of features, whose product rounds to 0."""
    arguments = long_rows(rng)
    assert_close(student(*arguments), reference(*arguments))


@check("naive_bayes_posteriors")
def posteriors_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of rows, classes and features."""
    agree_on_any_shape(student, reference, rng)


@check("naive_bayes_posteriors")
def posteriors_of_long_rows(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for hundreds of features, when some rows are far likelier than others."""
    arguments = long_rows(rng)
    assert_close(student(*arguments), reference(*arguments), atol=LONG_SUM_ERROR)


@check("gaussian_log_joint")
def gaussian_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of rows, classes and features, and for large and small variances."""
    for (m, K, n), size in zip(SHAPES, (1, 3, 0.02, 1, 20), strict=True):
        X, means = size * rng.normal(size=(m, n)), size * rng.normal(size=(K, n))
        model = unequal_priors(rng, K), means, size**2 * rng.uniform(1.5, 4, size=(K, n))
        assert_close(student(X, *model), reference(X, *model), atol=1e-4)


@check("gaussian_log_joint")
def gaussian_far_away(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for points so far away that their densities round to 0."""
    X = rng.uniform(90, 120, size=(2, 3)) * [[1], [-1]]
    model = unequal_priors(rng, 2), rng.normal(size=(2, 3)), rng.uniform(1.5, 4, size=(2, 3))
    assert_close(student(X, *model), reference(X, *model))
