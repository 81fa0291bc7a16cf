import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.svm import SVC

from grader.problems.problem import load_problem
from tests.topics.keys import COURSE, drawn, reference

dual = reference("dual")
X = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
Y = np.array([-1.0, -1, -1, 1, 1, 1])


def solved(X, y, **settings):
    model = SVC(tol=1e-9, **settings).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = y[model.support_] * model.dual_coef_[0]
    return model, alpha


def overlapping():
    y = np.resize([1.0, -1, -1], 30)
    return np.random.default_rng(0).normal(size=(30, 3)) + y[:, None] / 2, y


def test_the_six_points():
    model, alpha = solved(X, Y, kernel="linear", C=1e6)
    assert alpha.round(3).tolist() == [0, 0.222, 0.222, 0.444, 0, 0]
    assert model.dual_coef_.round(3).tolist() == [[-0.222, -0.222, 0.444]]
    assert dual.dual_objective(X @ X.T, Y, alpha) == pytest.approx(-4 / 9)
    w, b = dual.weights_from_dual(X, Y, alpha, 1e6)
    assert_allclose([*w, b], [2 / 3, 2 / 3, -3], atol=1e-6)


def test_the_primal_gradient_is_the_slope_of_the_objective():
    points, y = overlapping()
    objective, at = reference("hinge").soft_margin_objective, np.array([0.5, -1, 2, 0.3])
    slopes = approx_fprime(at, lambda v: objective(points, y, v[:3], v[3], 1.7), 1e-6)
    assert_allclose(
        np.hstack(dual.primal_gradient(points, y, at[:3], at[3], 1.7)), slopes, atol=1e-4
    )


def test_the_dual_gives_scikit_learns_linear_model_and_the_primal_cost():
    points, y = overlapping()
    model, alpha = solved(points, y, kernel="linear", C=0.7)
    w, b = dual.weights_from_dual(points, y, alpha, 0.7)
    assert_allclose([*w, b], [*model.coef_[0], *model.intercept_], atol=1e-5)
    assert dual.is_dual_feasible(y, alpha, 0.7)
    assert not dual.is_dual_feasible(y, y * alpha, 0.7)
    cost = reference("hinge").soft_margin_objective(points, y, w, b, 0.7)
    assert dual.dual_objective(points @ points.T, y, alpha) == pytest.approx(-cost, abs=1e-4)


def test_the_kernel_scores_are_scikit_learns():
    points, y = overlapping()
    model, alpha = solved(points, y, gamma=0.3, C=2)
    scores = dual.kernel_decision_values(points, y, alpha, model.intercept_[0], points[:5] + 1, 0.3)
    assert_allclose(scores, model.decision_function(points[:5] + 1))


@pytest.mark.slow
def test_from_alpha():
    for p, key in drawn("dual", "from_alpha", 30):
        model, alpha = solved(p.X, p.y, kernel="linear", C=p.C)
        assert_allclose(p.alpha, alpha, atol=1e-5)
        assert_allclose([*key.w, key.b], [*model.coef_[0], *model.intercept_], atol=1e-5)
        assert key.score == pytest.approx(model.decision_function([p.z])[0], abs=1e-4)


def test_kernel_score():
    y = np.array([-1, -1, 1, 1])
    for p, key in drawn("dual", "kernel_score"):
        alpha = np.insert(np.abs(p.known), p.hidden, key.alpha)
        assert dual.is_dual_feasible(y, alpha, np.inf)
        assert key.score == pytest.approx(sum(y * alpha * p.kernel) + p.b)


def test_many_solutions():
    steps, y = load_problem(COURSE, "dual", "many_solutions").steps, np.array([-1.0, -1, 1, 1])
    for p, key in drawn("dual", "many_solutions", 20):
        points = np.array([[0, 0], [0, p.h], [p.d, 0], [p.d, p.h]], dtype=float)
        K = points @ points.T
        least = dual.dual_objective(K, y, solved(points, y, kernel="linear", C=1e3)[1])
        optimal = {
            name
            for name, alpha in steps(p.d, p.t)["alpha"].items()
            if dual.is_dual_feasible(y, alpha, 1e3)
            and dual.dual_objective(K, y, alpha) < least + 1e-6
        }
        assert optimal == {"bottom", "top", "even", "uneven"} >= key.optimal
