import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.topics.keys import drawn, reference, verdict

gda = reference("gda")


def fit(X, y):
    return gda.class_prior(y), gda.class_means(X, y), gda.shared_covariance(X, y)


def lda(X, y):
    """The default solver divides by m - 2 in some versions. This one is maximum likelihood."""
    return LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)


def log_odds(x, phi, means, covariances):
    zero, one = (
        multivariate_normal(*pair).logpdf(x) for pair in zip(means, covariances, strict=True)
    )
    return one + np.log(phi) - zero - np.log(1 - phi)


def test_the_covariance_is_the_maximum_likelihood_one():
    X = np.array([[0.0, 0], [2, 0], [1, 3], [4, 4], [6, 5], [5, 3], [7, 8], [3, 5]])
    model = phi, means, covariance = fit(X, np.repeat([0, 1], [3, 5]))
    assert (phi, means.tolist()) == (0.625, [[1, 1], [5, 5]])
    assert (8 * covariance).tolist() == [[12, 7], [7, 20]]
    assert gda.gda_boundary(*model) == approx([-8.536295, 2.178010, 0.837696], abs=1e-6)
    query = np.array([[3.0, 2]])
    assert gda.gda_posterior(query, *model) == approx([0.419002], abs=1e-6)
    assert gda.gda_posterior(query, phi, means, covariance * 8 / 6) == approx([0.470672], abs=1e-6)


def test_the_model_is_scikit_learns_lda_and_obeys_bayes_rule():
    rng, y = np.random.default_rng(0), np.repeat([1, 0], [11, 19])
    X = rng.normal(size=(30, 4)) @ rng.normal(size=(4, 4)) + y[:, None] + 2
    model, theirs = fit(X, y), lda(X, y)
    phi, means, covariance = model
    assert covariance == approx(theirs.covariance_)
    assert gda.gda_boundary(*model) == approx([*theirs.intercept_, *theirs.coef_[0]])
    assert gda.gda_posterior(X, *model) == approx(theirs.predict_proba(X)[:, 1])
    scores = np.column_stack([np.ones(30), X]) @ gda.gda_boundary(*model)
    assert scores == approx(log_odds(X, phi, means, [covariance] * 2))


@pytest.mark.slow
def test_keys_of_small_fit():
    for given, key in drawn("gda", "small_fit"):
        model = lda(1.0 * given.X, given.y)
        assert key.prior == approx(model.priors_[1])
        assert key.means == approx(model.means_.ravel())
        assert key.covariance == approx(model.covariance_.ravel())


def test_keys_of_boundary_from_fit():
    for given, key in drawn("gda", "boundary_from_fit"):
        points = [(0, 0), (1, 0), (0, 1), given.x]
        b, *units, score = log_odds(points, given.phi, [given.mu0, given.mu1], [given.sigma] * 2)
        assert key.weights == approx(units - b)
        assert key.intercept == approx(b)
        assert key.posterior / (1 - key.posterior) == approx(np.exp(score))


@pytest.mark.slow
def test_keys_of_moving_the_boundary():
    means, sigma = np.array([[0.0, 0], [6, 0]]), np.diag([1.0, 2])
    for given, key in drawn("gda", "moving_the_boundary", 20):
        phi = given.phi if given.change.startswith("prior") else 0.5
        factors = {"both_wider": [given.k] * 2, "one_wider": [1, given.k]}.get(given.change, [1, 1])
        model = phi, means, [factor * sigma for factor in factors]
        # Where the boundary crosses three level lines. It began as the upright line x1 = 3.
        crossings = [
            brentq(lambda x1, x2, model: log_odds((x1, x2), *model), 0, 6, args=(x2, model))
            for x2 in (-1, 0, 1)
        ]
        if np.abs(np.diff(crossings, 2)) > 1e-6:
            assert key.effect == "curved"
        else:
            side = np.sign(round(crossings[1] - 3, 6))
            assert key.effect == {-1: "towards_zero", 0: "unchanged", 1: "towards_one"}[side]


def test_a_covariance_that_loses_its_signs_is_wrong():
    unsigned = verdict("gda", "shared_covariance", lambda X, y: abs(gda.shared_covariance(X, y)))
    assert unsigned.outcome == "wrong"
