import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

FAMILIES = ("gaussian", "bernoulli", "poisson")
SIDES = np.array([1.0, -1, -1, 1, 1, -1])


def outcomes(rng: Generator, eta: np.ndarray, family: str) -> np.ndarray:
    if family == "gaussian":
        return rng.normal(eta)
    if family == "bernoulli":
        return 1.0 * (rng.logistic(eta) > 0)
    return np.minimum(rng.poisson(np.exp(eta)), 12.0)


def data(rng: Generator, m: int, n: int, family: str) -> tuple[np.ndarray, np.ndarray]:
    """Points on the axes come with y = 0 and with y = 1, so every family has one minimum."""
    X = rng.uniform(-1, 1, size=(m, n))
    y = outcomes(rng, X @ (rng.uniform(0.4, 1.2, size=n) * SIDES[:n]), family)
    return np.vstack([X, np.eye(n), np.eye(n)]), np.concatenate([y, np.zeros(n), np.ones(n)])


def agree_on_any_eta(student: Function, reference: Function, rng: Generator) -> None:
    for family in FAMILIES:
        # Further out, the suggested -ln(1 - φ) loses its digits in float32.
        ends = np.array([-1.0, 0, 1]) * (8 if family == "bernoulli" else 30)
        for eta in (SIDES * rng.uniform(0.1, 4, 6), rng.uniform(-2, 2, 1), ends):
            assert_close(student(eta, family), reference(eta, family))


@check("natural_parameter")
def natural_of_any_mean(student: Function, reference: Function, rng: Generator) -> None:
    """Works for each family, over the range of its mean."""
    ranges = {"gaussian": (-9, 0, 9), "bernoulli": (0.01, 0.5, 0.99), "poisson": (0.01, 1, 40)}
    for family, (low, middle, high) in ranges.items():
        means = np.array([*rng.uniform(low, middle, 3), *rng.uniform(middle, high, 3), low, high])
        for mean in (means, means[:1]):
            assert_close(student(mean, family), reference(mean, family))


@check("mean_from_natural")
def mean_of_any_eta(student: Function, reference: Function, rng: Generator) -> None:
    """Works for each family, for η of either sign."""
    agree_on_any_eta(student, reference, rng)


@check("log_partition")
def partition_of_any_eta(student: Function, reference: Function, rng: Generator) -> None:
    """Works for each family, for η of either sign."""
    agree_on_any_eta(student, reference, rng)


@check("family_probability")
def probability_of_any_outcome(student: Function, reference: Function, rng: Generator) -> None:
    """Works for each family, with a different η for each y."""
    values = {
        "gaussian": SIDES * rng.uniform(0.2, 2, 6),
        "bernoulli": np.arange(6.0) % 2,
        "poisson": np.arange(6.0),
    }
    for family, y in values.items():
        eta = rng.uniform(-1.5, 2, size=6)
        for rows in (slice(None), slice(3, 4)):
            given = (y[rows], eta[rows], family)
            assert_close(student(*given), reference(*given))


@check("family_probability")
def probability_of_large_counts(student: Function, reference: Function, rng: Generator) -> None:
    """Gives a Poisson's probabilities for all the counts from 0 to 20."""
    given = (np.arange(21.0), np.full(21, rng.uniform(2.2, 2.7)), "poisson")
    assert_close(student(*given), reference(*given))


@check("glm_newton_step")
def step_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for each family, and any number of examples and of features."""
    for family in FAMILIES:
        for m, n in ((6, 3), (4, 1)):
            given = (*data(rng, m, n, family), rng.uniform(0.3, 0.8, n) * -SIDES[:n], family)
            assert_close(student(*given), reference(*given), atol=1e-4)


@check("fit_glm")
def fit_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Finds the minimum for each family, and any number of examples and of features."""
    for family in FAMILIES:
        for m, n in ((24, 3), (10, 1)):
            given = (*data(rng, m, n, family), family)
            assert_close(student(*given), reference(*given), atol=1e-3)


@check("fit_glm")
def fit_of_larger_counts(student: Function, rng: Generator) -> None:
    """Keeps going when the first step overshoots, as it does on larger counts."""
    X, y = (
        np.repeat([[1.0, 0], [1, 1]], 4, axis=0),
        np.append(rng.integers(8, 12, 4), rng.integers(12, 16, 4)).astype(float),
    )
    first, second = np.log(y.reshape(2, 4).mean(axis=1))
    assert_close(student(X, y, "poisson"), [first, second - first], atol=1e-3)
