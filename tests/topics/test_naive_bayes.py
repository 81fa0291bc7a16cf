import numpy as np
import pytest
from pytest import approx
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from tests.topics.keys import drawn, reference, verdict

bayes = reference("naive_bayes")
U_AND_V = np.array([[1.0, 0], [0, 1]])


def population(a, b):
    """A hundred examples a class, in which a and b are exactly independent."""
    tenths = np.indices((10, 10)).reshape(2, -1).T
    X = np.vstack([tenths < np.round([10 * a[k], 10 * b[k]]) for k in (0, 1)])
    return 1.0 * X, np.repeat([0, 1], 100)


def with_copies(X, copies):
    return np.repeat(X, [copies, 1], axis=1)


def test_the_bernoulli_model_is_scikit_learns():
    rng = np.random.default_rng(0)
    y = rng.choice(3, size=40, p=[0.2, 0.3, 0.5])
    X = 1.0 * (rng.random((40, 1500)) < 0.4)
    model, theirs = bayes.fit_naive_bayes(X, y, 0.7), BernoulliNB(alpha=0.7).fit(X, y)
    queries = 1.0 * (rng.random((5, 1500)) < 0.4)
    assert model[0] == approx(np.exp(theirs.class_log_prior_))
    assert model[1] == approx(np.exp(theirs.feature_log_prob_))
    logs = bayes.bernoulli_log_joint(queries, *model)
    assert np.exp(logs).max() == 0
    assert logs == approx(theirs.predict_joint_log_proba(queries))
    assert bayes.naive_bayes_posteriors(queries, *model) == approx(theirs.predict_proba(queries))


def test_the_gaussian_model_is_scikit_learns():
    X, y = np.random.default_rng(0).normal(scale=3, size=(30, 4)), np.repeat([0, 1, 2], [5, 10, 15])
    theirs = GaussianNB().fit(X, y)
    ours = bayes.gaussian_log_joint(X, theirs.class_prior_, theirs.theta_, theirs.var_)
    assert ours == approx(theirs.predict_joint_log_proba(X))


def test_with_shared_variances_the_gaussian_model_is_gda():
    rng = np.random.default_rng(0)
    X, means, variances = rng.normal(size=(5, 3)), rng.normal(size=(2, 3)), np.array([0.5, 2, 3])
    logs = bayes.gaussian_log_joint(X, np.array([0.7, 0.3]), means, np.array([variances] * 2))
    posteriors = [bayes.bayes_rule(np.ones(2), np.exp(row))[1] for row in logs]
    assert posteriors == approx(reference("gda").gda_posterior(X, 0.3, means, np.diag(variances)))


def test_the_event_model_is_bernoulli_and_the_priors_are_not_smoothed():
    X, y = np.array([[1.0, 1], [1, 0], [1, 1], [0, 1], [0, 0]]), np.array([1, 1, 1, 0, 0])
    posteriors = bayes.naive_bayes_posteriors(U_AND_V, *bayes.fit_naive_bayes(X, y, 1))
    assert posteriors[0, 1] == approx(0.793388, abs=1e-6)


def test_copies_of_a_feature_reverse_the_ranking():
    X, y = population([0.3, 0.7], [0.1, 0.9])
    for copies, wanted in ((1, [0.205882, 0.794118]), (3, [0.585324, 0.414676])):
        model = bayes.fit_naive_bayes(with_copies(X, copies), y, 0)
        posteriors = bayes.naive_bayes_posteriors(with_copies(U_AND_V, copies), *model)
        assert posteriors[:, 1] == approx(wanted, abs=1e-6)


def test_keys_of_an_alarm():
    for given, key in drawn("naive_bayes", "an_alarm"):
        faulty = round(1000 * given.prior)  # of a thousand parts
        caught, accused = round(faulty * given.hit), round((1000 - faulty) * given.false_alarm)
        assert key.evidence == approx((caught + accused) / 1000)
        assert key.posterior == approx(caught / (caught + accused))


def messages(given):
    """Training rows with the given counts. Spam is class 0."""
    counts = given.counts.reshape(2, -1)
    X = np.vstack([np.arange(given.sizes[k])[:, None] < counts[k] for k in (0, 1)])
    return 1.0 * X, np.repeat([0, 1], given.sizes)


def test_keys_of_spam_by_hand():
    for given, key in drawn("naive_bayes", "spam_by_hand"):
        model = BernoulliNB(alpha=1).fit(*messages(given))
        assert key.probabilities == approx(np.exp(model.feature_log_prob_).ravel())
        assert key.posterior == approx(model.predict_proba([given.x])[0, 0])


def test_keys_of_copied_feature():
    orders = set()
    for given, key in drawn("naive_bayes", "copied_feature"):
        X, y = population(given.a, given.b)
        actual = [y[np.all(row == X, axis=1)].mean() for row in U_AND_V]
        model = BernoulliNB(alpha=0).fit(with_copies(X, given.copies), y)
        naive = model.predict_proba(with_copies(U_AND_V, given.copies))[:, 1]
        assert (key.actual, key.naive) == (approx(actual), approx(naive))
        assert key.order == ("same" if np.diff(actual) * np.diff(naive) > 0 else "reversed")
        orders.add(key.order)
    assert orders == {"same", "reversed"}


def test_keys_of_unseen_word():
    for given, key in drawn("naive_bayes", "unseen_word", 20):
        priors, probabilities = bayes.fit_naive_bayes(*messages(given), 0)
        with np.errstate(invalid="ignore"):
            spam = bayes.bayes_rule(priors, np.abs(1 - given.present - probabilities[:, 0]))[0]
        wanted = "undefined" if np.isnan(spam) else {0: "zero", 1: "one"}.get(spam, "between")
        assert key.posterior == wanted


@pytest.mark.parametrize("name", ["bernoulli_log_joint", "naive_bayes_posteriors"])
@pytest.mark.parametrize(("floor", "outcome"), [(1e-3, "wrong"), (1e-6, "passed")])
def test_a_guard_against_log_0_must_not_change_the_model(name, floor, outcome):
    def clipped(X, priors, probabilities):
        return getattr(bayes, name)(X, priors, np.clip(probabilities, floor, 1 - floor))

    assert verdict("naive_bayes", name, clipped).outcome == outcome
