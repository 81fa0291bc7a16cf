from decimal import Decimal, localcontext

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from scipy.stats import bernoulli, norm
from sklearn import metrics

from grader.authoring.verify.code import judge_source, judges
from tests.topics.keys import COURSE, drawn, reference

losses = reference("losses")


def exact_logistic(margin):
    with localcontext(prec=60):
        return float((1 + (-Decimal(float(margin))).exp()).ln())


def test_the_logistic_loss_is_exact_where_the_literal_formula_fails():
    scores = np.array([-1000, -710, -37, -0.5, 0, 3, 40.0])
    exact = [exact_logistic(z) for z in scores]
    assert losses.logistic_loss(np.ones(7), scores) == approx(exact, rel=1e-12, abs=0)
    assert losses.cross_entropy_from_scores(np.zeros(7), -scores) == approx(exact, rel=1e-12, abs=0)
    assert (exact[0], exact[-1]) == approx((1000, 4.248354e-18), rel=1e-6, abs=0)


def test_logistic_loss_and_cross_entropy_are_one_loss_but_a_score_is_no_probability():
    one, half = np.ones(1), np.array([0.5])
    assert losses.logistic_loss(one, half) == approx([0.474077], abs=1e-6)
    assert losses.cross_entropy(one, expit(half)) == approx([0.474077], abs=1e-6)
    assert losses.cross_entropy(one, half) == approx([0.693147], abs=1e-6)


def test_each_cost_is_scikit_learns_mean_times_the_number_of_examples():
    rng = np.random.default_rng(0)
    X, theta, bits = rng.normal(size=(20, 3)), rng.normal(size=3), np.tile([0.0, 1], 10)
    signs, z = 2 * bits - 1, X @ theta
    for loss, y, mean in [
        ("squared", signs, metrics.mean_squared_error(signs, z) / 2),
        ("hinge", signs, metrics.hinge_loss(signs, z)),  # safe, since both classes are present
        ("logistic", signs, metrics.log_loss(bits, expit(z))),
        ("cross_entropy", bits, metrics.log_loss(bits, expit(z))),
    ]:
        assert losses.total_cost(X, y, theta, loss) == approx(20 * mean)


def test_the_lessons_hinge_table():
    one = np.ones(1)
    table = [losses.total_cost(np.array([[z]]), one, one, "hinge") for z in (2, 0.5, -1)]
    assert table == [0, 0.5, 2]


@pytest.mark.parametrize("clip", [1e-3, 1e-7, 1e-15])
def test_any_clip_of_the_probability_is_named(clip):
    source = f"""import numpy as np
def cross_entropy_from_scores(y, scores):
    p = np.clip(1 / (1 + np.exp(-scores)), {clip}, 1 - {clip})
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))
"""
    verdicts = judge_source(judges(1)[0], COURSE.topic("losses"), source)
    (verdict,) = [v for v in verdicts if v.exercise.name == "cross_entropy_from_scores"]
    assert verdict.outcome == "wrong"
    assert "A clip" in " ".join(verdict.lines(reveal=False))


def test_keys_of_each_loss():
    for v, key in drawn("losses", "each_loss"):
        assert key.squared == approx(norm.logpdf(0) - norm.logpdf(v.target, v.prediction))
        assert key.logistic == approx(-bernoulli.logpmf([1, 0], expit(v.z)))
        assert key.entropy == approx(-bernoulli.logpmf([1, 0], v.p))


def test_keys_of_cost_as_a_sum():
    for v, key in drawn("losses", "cost_as_a_sum"):
        z = np.polynomial.Polynomial(v.theta)(v.x)
        assert key.scores == approx(z)
        assert key.squared_cost == approx(1.5 * metrics.mean_squared_error(v.y, z))
        assert key.hinge_cost == approx(3 * metrics.hinge_loss(v.y, z))
        assert key.logistic_cost == approx(metrics.log_loss(v.y, expit(z), normalize=False))
