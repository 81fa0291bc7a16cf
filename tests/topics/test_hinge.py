import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.datasets import make_blobs
from sklearn.svm import SVC

from tests.topics.keys import drawn, reference, verdict

hinge = reference("hinge")


def smallest_slacks(y, scores):
    """By the soft margin's constraints, as a linear program."""
    return linprog(np.ones(len(y)), -np.eye(len(y)), y * scores - 1, bounds=(0, None)).x


def place(y, score):
    if score == 0:
        return "on_boundary"
    right, inside = np.sign(score) == y, abs(score) < 1
    return [["beyond", "crossed"], ["safe", "intruding"]][int(right)][int(inside)]


@pytest.mark.parametrize(
    ("label", "scores", "losses"),
    [
        (1, [2, 0.5, -1], [0, 0.5, 2]),
        (1, [2, 1, 0.5, 0, -1], [0, 0, 0.5, 1, 2]),
        (-1, [0.3], [1.3]),
    ],
    ids=["first table", "second table", "second exercise"],
)
def test_the_lessons_losses(label, scores, losses):
    assert hinge.hinge_loss(np.full(len(scores), label), np.array(scores)) == approx(losses)


def test_the_mean_loss_is_scikit_learns_when_both_labels_occur():
    """With one label only, scikit-learn takes it for -1, so the tables above cannot use it."""
    y, scores = np.tile([-1, 1], 10), np.random.default_rng(0).normal(scale=2, size=20)
    assert hinge.hinge_loss(y, scores).mean() == approx(metrics.hinge_loss(y, scores))


def test_the_objective_of_a_fitted_svm_meets_its_dual():
    X, classes = make_blobs(40, centers=2, cluster_std=2.5, random_state=0)
    y = 2 * classes - 1
    model = SVC(kernel="linear", C=0.7, tol=1e-10).fit(X, y)
    (w,), (b,) = model.coef_, model.intercept_
    dual = np.abs(model.dual_coef_).sum() - w @ w / 2
    assert hinge.soft_margin_objective(X, y, w, b, 0.7) == approx(dual, rel=1e-5)


def test_keys_of_losses_from_scores():
    for given, key in drawn("hinge", "losses_from_scores"):
        assert key.losses == approx(smallest_slacks(given.y, given.f))
        assert key.place == place(given.y[given.asked], given.f[given.asked])


def test_keys_of_objective_by_hand():
    for given, key in drawn("hinge", "objective_by_hand"):
        scores = np.array([given.w[0] * x1 + given.w[1] * x2 + given.b for x1, x2 in given.X])
        slacks = smallest_slacks(given.y, scores)
        assert key.scores == approx(scores)
        assert key.slacks == approx(slacks)
        assert key.objective == approx(np.linalg.norm(given.w) ** 2 / 2 + given.C * sum(slacks))


def test_a_slack_of_zero_includes_the_edge_and_one_is_the_boundary():
    seen = set()
    for given, key in drawn("hinge", "reading_slack", 40):
        assert key.place == place(given.y, given.y * (1 - given.slack))
        seen.add(key.place)
    assert seen == {"safe", "intruding", "on_boundary", "crossed", "beyond"}


def test_a_loss_with_a_ceiling_is_wrong():
    capped = verdict("hinge", "hinge_loss", lambda y, scores: np.clip(1 - y * scores, 0, 1000))
    assert capped.outcome == "wrong"
