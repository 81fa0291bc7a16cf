import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize_scalar
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from grader.authoring.verify.code import judge_source, judges
from tests.support import ROOT
from tests.topics.keys import COURSE, drawn, reference

smo, dual = reference("smo"), reference("dual")
SIX = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
SIX_Y = np.array([-1.0, -1, -1, 1, 1, 1])
Y = np.resize([1.0, -1], 16)
X = np.random.default_rng(0).normal(size=(16, 2)) + Y[:, None] / 2


def lowest_along(objective, low, high):
    return minimize_scalar(objective, bounds=(low, high), options={"xatol": 1e-9}).x


def pair_range(y, alpha, C):
    line = {"A_eq": [y], "b_eq": [y @ alpha], "bounds": (0, C)}
    return [linprog([0, sign], **line).x[1] for sign in (1, -1)]


def test_the_six_points():
    alpha, b = smo.fit_smo(SIX @ SIX.T, SIX_Y, 1, 1e-10)
    assert_allclose([*alpha, b], [0, 2 / 9, 2 / 9, 4 / 9, 0, 0, -3], atol=1e-4)


def test_a_range_of_b_is_optimal_when_every_alpha_is_at_c():
    alpha, b = smo.fit_smo(SIX @ SIX.T, SIX_Y, 0.01, 1e-10)
    gaps = [
        smo.duality_gap(SIX @ SIX.T, SIX_Y, alpha, t, 0.01) for t in (-1.13, -1.12, b, 0.58, 0.59)
    ]
    assert [gap < 1e-12 for gap in gaps] == [False, True, True, True, False]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_it_finds_scikit_learns_model(kernel):
    K = pairwise_kernels(X, metric=kernel)
    alpha, b = smo.fit_smo(K, Y, 2, 1e-8)
    scores = SVC(kernel="precomputed", C=2, tol=1e-9).fit(K, Y).decision_function(K)
    assert_allclose(smo.score_errors(K, Y, alpha, b) + Y, scores, atol=1e-3)


def test_each_update_is_the_best_step_along_its_line():
    K, alpha, rng = pairwise_kernels(X, metric="rbf"), np.full(16, 0.7), np.random.default_rng(1)
    for _step in range(20):
        i, j = pair = rng.choice(16, 2, replace=False)
        bounds = pair_range(Y[pair], alpha[pair], 2)
        assert_allclose(smo.pair_bounds(Y, alpha, i, j, 2), bounds, atol=1e-9)
        along = np.eye(16)[j] - Y[i] * Y[j] * np.eye(16)[i]
        best = lowest_along(
            lambda t, a=alpha, d=along: dual.dual_objective(K, Y, a + t * d), *(bounds - alpha[j])
        )
        alpha, wanted = smo.pair_update(K, Y, alpha, i, j, 2), alpha + best * along
        assert_allclose(alpha, wanted, atol=1e-5)


def test_a_solver_that_stops_at_full_accuracy_fails():
    source = (ROOT / "solutions" / "smo" / "solution.py").read_text(encoding="utf-8")
    accurate = "(y * score_errors(K, y, alpha, b) > -1).all()"
    early = source.replace("<= tol:", f"<= tol or {accurate}:")
    assert early != source
    assert judge_source(judges(1)[0], COURSE.topic("smo"), early)[-1].outcome == "wrong"


@pytest.mark.slow
def test_one_pair():
    for p, key in drawn("smo", "one_pair", 30):
        Q, along = p.K * np.outer(p.y, p.y), np.array([-p.y.prod(), 1])

        def objective(second, p=p, Q=Q, along=along):
            step = (second - p.alpha[1]) * along
            return step @ Q @ step / 2 + (p.y * p.f - 1) @ step

        assert key.eta == along @ Q @ along
        assert key.lowest == pytest.approx(lowest_along(objective, -10, 10), abs=1e-5)
        assert_allclose(key.bounds, pair_range(p.y, p.alpha, p.C), atol=1e-9)
        step = lowest_along(objective, *key.bounds) - p.alpha[1]
        assert_allclose(key.updated, p.alpha + step * along, atol=1e-5)


def test_gap_by_hand():
    objective = reference("hinge").soft_margin_objective
    for p, key in drawn("smo", "gap_by_hand"):
        assert dual.is_dual_feasible(p.y, p.alpha, p.C)
        assert key.primal == pytest.approx(
            objective(p.x[:, None], p.y, np.array([key.w]), p.b, p.C)
        )
        assert key.gap == pytest.approx(smo.duality_gap(np.outer(p.x, p.x), p.y, p.alpha, p.b, p.C))


def test_a_solver_that_stops_after_twenty_sweeps_fails():
    source = (ROOT / "solutions" / "smo" / "solution.py").read_text(encoding="utf-8")
    capped = source.replace("while True:", "for sweep in range(20):")
    capped = capped.replace("<= tol:", "<= tol or sweep == 19:")
    assert judge_source(judges(1)[0], COURSE.topic("smo"), capped)[-1].outcome == "wrong"
