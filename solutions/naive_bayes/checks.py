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


@check("fit_naive_bayes")
def fit_of_constant_features(student: Function) -> None:
    """Handles a feature that is always 1 and one that is always 0, with and without smoothing."""
    X, y = np.array([[1.0, 0, 1], [1, 0, 1], [1, 0, 0], [1, 0, 0]]), np.array([1, 0, 0, 0])
    assert_close(student(X, y, 0.0), ([0.75, 0.25], [[1, 0, 1 / 3], [1, 0, 1]]))
    assert_close(student(X, y, 2.0), ([0.75, 0.25], [[5 / 7, 2 / 7, 3 / 7], [0.6, 0.4, 0.6]]))


@check("bernoulli_log_joint")
def joint_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of rows, classes and features."""
    agree_on_any_shape(student, reference, rng)


@check("bernoulli_log_joint")
def joint_of_long_rows(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for hundreds of features, whose product rounds to 0."""
    arguments = long_rows(rng)
    assert_close(student(*arguments), reference(*arguments))


def agree_near_certainty(student: Function, reference: Function) -> None:
    X, probabilities = np.array([[1.0, 0], [1, 1], [0, 0]]), np.array([[1, 9998], [6, 9992]]) / 1e4
    arguments = X, np.array([0.7, 0.3]), probabilities
    # The slack lets a guard such as 1e-8 inside the logs, and float32, pass.
    assert_close(student(*arguments), reference(*arguments), atol=0.02)


@check("bernoulli_log_joint")
def joint_near_certainty(student: Function, reference: Function) -> None:
    """Takes probabilities very near 0 and 1 as they are."""
    agree_near_certainty(student, reference)


@check("naive_bayes_posteriors")
def posteriors_near_certainty(student: Function, reference: Function) -> None:
    """Takes probabilities very near 0 and 1 as they are."""
    agree_near_certainty(student, reference)


@check("naive_bayes_posteriors")
def posteriors_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of rows, classes and features."""
    agree_on_any_shape(student, reference, rng)


@check("naive_bayes_posteriors")
def posteriors_of_long_rows(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for hundreds of features, when some rows are far likelier than others."""
    arguments = long_rows(rng)
    assert_close(student(*arguments), reference(*arguments), atol=LONG_SUM_ERROR)


@check("naive_bayes_posteriors")
def posteriors_beyond_doubt(student: Function) -> None:
    """Is right when one class is overwhelmingly likelier than the other."""
    X, probabilities = np.outer([1.0, 0], np.ones(MANY)), np.outer([0.05, 0.95], np.ones(MANY))
    assert_close(student(X, np.array([0.3, 0.7]), probabilities), [[0.0, 1], [1, 0]])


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
