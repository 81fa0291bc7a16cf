import statistics

import numpy as np
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression

from grader.authoring.verify.code import judges
from grader.checks.trial import TrustedFunction
from tests.topics.keys import COURSE, drawn, reference

linear = reference("normal_equation")


def test_the_fit_and_its_predictions_are_scikit_learns():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3))
    y = 1 + X @ [2, -1, 0.5] + rng.normal(scale=0.1, size=200)
    theta, model = linear.fit_normal_equation(X, y), LinearRegression().fit(X, y)
    assert theta == approx([0.996386116, 1.991001738, -1.009615259, 0.505302558])
    assert theta == approx([model.intercept_, *model.coef_], abs=1e-12)
    assert linear.predict_linear(X, theta) == approx(model.predict(X))


def test_graded_data_is_so_well_conditioned_that_every_solver_agrees():
    conditions = []

    def spy(X, y):
        conditions.append(np.linalg.cond(np.column_stack([np.ones(len(X)), X])))
        return linear.fit_normal_equation(X, y)

    fit = COURSE.topic("normal_equation").exercises[0]
    for judge in judges(20):
        assert judge.verdict(fit, TrustedFunction(spy)).outcome == "passed"
    assert max(conditions) < 100


def test_keys_of_line_through_points():
    for given, key in drawn("normal_equation", "line_through_points"):
        X = np.vander(given.x, 2, increasing=True)
        slope, intercept = statistics.linear_regression(given.x.tolist(), given.y.tolist())
        assert key.gram == approx((X.T @ X).ravel())
        assert key.moments == approx(X.T @ given.y)
        assert key.theta == approx((intercept, slope))
        assert key.prediction == approx(intercept + slope * given.new)


def test_keys_of_testing_a_plane():
    def half_squares(theta, X, y):
        return np.sum((y - X @ theta) ** 2) / 2

    for given, key in drawn("normal_equation", "testing_a_plane"):
        assert key.residuals == approx(given.y - linear.predict_linear(given.X[:, 1:], given.theta))
        slope = approx_fprime(1.0 * given.theta, half_squares, 1e-7, given.X, given.y)
        assert key.leftover == approx(-slope, abs=1e-4)


def test_the_key_of_one_answer_or_many_really_loses_the_inverse():
    rng = np.random.default_rng(0)
    for given, key in drawn("normal_equation", "one_answer_or_many"):
        X = np.column_stack([np.ones(given.m), rng.normal(size=(given.m, given.n))])
        changed = {
            "multiple": np.c_[X, given.k * X[:, 1]],
            "sum": np.c_[X, X[:, 1] + X[:, 2]],
            "constant": np.c_[X, np.full(given.m, given.k)],
            "few_points": X[: given.n],
        }[key.change]
        assert np.linalg.matrix_rank(changed) < changed.shape[1]
