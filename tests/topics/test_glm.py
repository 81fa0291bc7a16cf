import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.optimize import brentq
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor

from tests.topics.keys import drawn, reference

glm = reference("glm")
LAWS = {"gaussian": stats.norm, "bernoulli": stats.bernoulli, "poisson": stats.poisson}
each_family = pytest.mark.parametrize("family", LAWS)
MEANS = np.array([0.1, 0.5, 0.85])


def sample(family):
    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(60), rng.normal(size=(60, 2))])
    means = glm.mean_from_natural(X @ [0.3, 0.8, -0.5], family)
    return X, LAWS[family].rvs(means, random_state=rng).astype(float)


def natural(family, mean):
    """η is what multiplies y in ln p(y), and b(0) = b(1) for the two discrete families."""
    return np.diff(LAWS[family].logpmf([0, 1], mean))[0]


@each_family
def test_the_exponential_form_is_scipys_distribution(family):
    y, eta = (
        np.array([1.0, 0, 1 if family == "bernoulli" else 4]),
        glm.natural_parameter(MEANS, family),
    )
    law = LAWS[family](MEANS)
    assert glm.family_probability(y, eta, family) == approx(
        law.pdf(y) if family == "gaussian" else law.pmf(y)
    )
    assert glm.mean_from_natural(eta, family) == approx(MEANS)


@each_family
def test_the_derivatives_of_the_log_partition_are_the_mean_and_the_variance(family):
    eta, h = glm.natural_parameter(MEANS, family), 1e-4
    below, at, above = (glm.log_partition(eta + step, family) for step in (-h, 0, h))
    assert (above - below) / (2 * h) == approx(MEANS)
    assert (above - 2 * at + below) / h**2 == approx(LAWS[family].var(MEANS), abs=1e-6)


@pytest.mark.parametrize(
    ("family", "model"),
    [
        ("gaussian", LinearRegression()),
        ("bernoulli", LogisticRegression(C=np.inf, tol=1e-12)),
        ("poisson", PoissonRegressor(alpha=0, tol=1e-12)),
    ],
)
def test_one_fit_gives_all_three_regressions(family, model):
    X, y = sample(family)
    model.fit(X[:, 1:], y)
    assert glm.fit_glm(X, y, family) == approx(np.append(model.intercept_, model.coef_), abs=1e-6)


@pytest.mark.parametrize(
    ("family", "loss"), [("gaussian", "squared"), ("bernoulli", "cross_entropy")]
)
def test_a_familys_likelihood_is_an_earlier_loss_plus_a_constant(family, loss):
    (X, y), theta = sample(family), np.array([1.0, -0.5, 0.2])
    cost = -np.log(glm.family_probability(y, X @ theta, family)).sum()
    constant = 30 * np.log(2 * np.pi) if family == "gaussian" else 0
    assert cost - constant == approx(reference("losses").total_cost(X, y, theta, loss))


def test_the_step_is_the_normal_equation_and_the_logistic_step():
    (X, y), theta = sample("bernoulli"), np.array([1.0, -0.5, 0.2])
    solved = reference("normal_equation").fit_normal_equation(X[:, 1:], y)
    assert glm.glm_newton_step(X, y, theta, "gaussian") == approx(solved)
    stepped = reference("newton").logistic_newton_step(X, y, theta)
    assert glm.glm_newton_step(X, y, theta, "bernoulli") == approx(stepped)


def test_keys_of_natural_and_back():
    for v, key in drawn("glm", "natural_and_back"):
        assert key.from_phi == approx(natural("bernoulli", v.phi))
        assert key.from_rate == approx(natural("poisson", v.rate))
        assert natural("bernoulli", key.to_phi) == approx(v.eta)
        assert natural("poisson", key.to_rate) == approx(v.eta)


def test_keys_of_predicting_counts():
    def mean(eta):
        return brentq(lambda rate: natural("poisson", rate) - eta, 0.01, 50)

    for v, key in drawn("glm", "predicting_counts"):
        eta = np.polynomial.Polynomial(v.theta)
        assert key.eta == approx(eta(v.x))
        assert key.prediction == approx(mean(eta(v.x)))
        assert key.probability == approx(stats.poisson.pmf(v.count, mean(eta(v.x))))
        assert key.factor == approx(mean(eta(v.x + 1)) / mean(eta(v.x)))
