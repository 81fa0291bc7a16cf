import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from grader.problems.problem import load_problem
from tests.topics.keys import COURSE, drawn, reference

newton = reference("newton")
X = np.vander(np.arange(6.0), 2, increasing=True)
Y = np.array([0.0, 0, 1, 0, 1, 1])
ZERO = np.zeros(2)


def derivatives(function, at, h=1e-4):
    """The gradient and the Hessian, by central differences."""

    def gradient(f, at):
        return np.array([(f(at + e) - f(at - e)) / (2 * h) for e in h * np.eye(len(at))])

    return gradient(function, at), gradient(lambda t: gradient(function, t), at)


def cost_of(X, y):
    return lambda theta: -np.log(np.abs(1 - y - expit(X @ theta))).sum()


def test_the_gradient_and_the_hessian_match_finite_differences():
    theta = np.array([0.7, -0.4])
    gradient, hessian = derivatives(cost_of(X, Y), theta)
    assert newton.logistic_gradient(X, Y, theta) == approx(gradient, rel=1e-5)
    assert newton.logistic_hessian(X, theta) == approx(hessian, rel=1e-5)


def test_the_step_is_the_same_for_the_cost_and_the_likelihood_but_not_for_a_mixture():
    gradient, hessian = np.array([0, 3.5]), -np.array([[1.5, 3.75], [3.75, 13.75]])
    assert newton.logistic_gradient(X, Y, ZERO) == approx(-gradient)
    assert newton.logistic_hessian(X, ZERO) == approx(-hessian)
    assert newton.logistic_newton_step(X, Y, ZERO) == approx([-2, 0.8])
    assert newton.newton_update(ZERO, gradient, hessian) == approx([-2, 0.8])
    assert newton.newton_update(ZERO, gradient, -hessian) == approx([2, -0.8])


def test_five_steps_reach_scikit_learns_fit_once_its_penalty_is_off():
    theta, steps = newton.fit_logistic(X, Y, 50, 1e-3)
    assert (*theta, steps) == approx((-3.035069, 1.214028, 5), abs=1e-6)
    plain = LogisticRegression(C=np.inf, tol=1e-12).fit(X[:, 1:], Y)
    assert theta == approx([*plain.intercept_, *plain.coef_[0]], abs=1e-6)
    default = LogisticRegression().fit(X[:, 1:], Y)
    assert [*default.intercept_, *default.coef_[0]] == approx([-1.917676, 0.767067], abs=1e-3)


def test_a_full_step_can_diverge_on_a_convex_cost():
    given = (np.ones((2, 1)), np.array([0.0, 1]))
    first = newton.logistic_newton_step(*given, np.array([3.0]))
    assert [*first, *newton.logistic_newton_step(*given, first)] == approx([-7.017875, 551.187497])


def test_separable_points_have_no_optimum():
    six = np.array([[1.0, 1, 1], [1, 2, 1], [1, 1, 2], [1, 3, 3], [1, 4, 3], [1, 3, 4]])
    theta, steps = newton.fit_logistic(six, np.repeat([0.0, 1], 3), 10, 1e-3)
    assert (np.linalg.norm(theta), steps) == approx((31.7, 10), abs=0.05)


def test_the_normal_equation_and_gradient_descent_are_special_cases():
    theta = np.array([3.0, -2])
    gradient = X.T @ (X @ theta - Y)
    assert newton.newton_update(theta, gradient, X.T @ X) == approx(np.linalg.lstsq(X, Y)[0])
    assert newton.newton_update(theta, gradient, np.eye(2) / 0.1) == approx(theta - 0.1 * gradient)


def test_keys_of_step_on_a_curve():
    for v, key in drawn("newton", "step_on_a_curve"):
        start = np.array([float(v.start)])
        (slope,), ((curvature,),) = derivatives(
            lambda t, v=v: v.a * t[0] - v.c * np.log(t[0]), start
        )
        assert key.slope == approx(slope, abs=1e-4)
        assert key.stepped == approx(v.start - slope / curvature, abs=1e-4)
        assert key.stepped > 0
        assert key.descended == approx(v.start - v.rate * slope, abs=1e-4)


@pytest.mark.slow
def test_the_gradient_step_on_a_curve_stays_where_the_logarithm_is_defined():
    problem, rng = load_problem(COURSE, "newton", "step_on_a_curve"), np.random.default_rng(0)
    draws = filter(None, (problem.draw(rng) for _ in range(10_000)))
    assert all(v["start"] > v["rate"] * (v["a"] - v["c"] / v["start"]) for v in draws)


def test_keys_of_first_logistic_step():
    for v, key in drawn("newton", "first_logistic_step"):
        gradient, hessian = derivatives(cost_of(np.vander(v.x, 2, increasing=True), v.y), ZERO)
        assert key.gradient == approx(gradient, abs=1e-5)
        assert key.hessian == approx(hessian[np.triu_indices(2)], abs=1e-5)
        # From 0, a Newton step is the least-squares line through the points (x, 4y - 2).
        assert key.stepped == approx(np.polyfit(v.x, 4 * v.y - 2, 1)[::-1])
