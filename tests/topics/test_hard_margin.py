import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from grader.authoring.verify.code import mistake_fault
from grader.checks.judge import Judge
from tests.right.hard_margin import other as by_scipy
from tests.topics.keys import COURSE, drawn, reference

svm = reference("hard_margin")
X = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])
Y = np.array([-1.0, -1, -1, 1, 1, 1])


def exact(X, y, C=1e4):
    return SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)


def total_hinge(y, scores):
    return np.maximum(0, 1 - y * scores).sum()


@pytest.fixture(scope="module")
def moons():
    X, y = make_moons(300, noise=0.25, random_state=0)
    train, test, labels, _ = train_test_split(X, 2 * y - 1, test_size=0.3, random_state=0)
    scaler = StandardScaler().fit(train)
    return scaler.transform(train), labels, scaler.transform(test)


def test_the_six_points():
    w, b = svm.fit_hard_margin(X, Y)
    assert_allclose([*w, b], [2 / 3, 2 / 3, -3], atol=1e-3)
    assert X[svm.support_vector_rows(X, Y, 1e6)].tolist() == [[2, 1], [1, 2], [3, 3]]
    assert_allclose(X @ w + b, [-5 / 3, -1, -1, 1, 5 / 3, 5 / 3], atol=1e-3)
    assert round(2 / np.linalg.norm(w), 2) == 2.12


def test_the_reference_agrees_with_a_quadratic_programme():
    rng = np.random.default_rng(0)
    y = np.repeat([-1.0, 1], 6)
    points, new = rng.normal(size=(12, 3)) + 1.5 * y[:, None], rng.normal(size=(4, 3))
    (w, b), (wanted_w, wanted_b) = (m.fit_hard_margin(points, y) for m in (svm, by_scipy))
    assert_allclose([*w, b], [*wanted_w.ravel(), wanted_b], atol=5e-3)
    assert set(svm.support_vector_rows(points, y, 0.1)) == by_scipy.support_vector_rows(
        points, y, 0.1
    )
    arguments = points, y, new, 3.0, "scale"
    assert_allclose(
        svm.refit_on_support(*arguments), by_scipy.refit_on_support(*arguments), atol=0.01
    )


def test_a_larger_c_need_not_narrow_the_margin():
    widths = svm.margin_widths_by_c(X, Y, [0.01, 0.1, 0.2, 0.25, 0.4, 4 / 9, 1, 1e6])
    assert_allclose(widths, [23.570, 3.536, 2.828, 2.828, 2.357, 2.121, 2.121, 2.121], atol=3e-3)


def test_a_larger_c_can_make_more_errors(moons):
    train, y, _test = moons
    assert [(exact(train, y, C).predict(train) != y).sum() for C in (0.01, 0.03)] == [36, 39]


def test_effect_of_c(moons):
    train, y, _test = moons
    measured = {}
    for C in (0.01, 0.1, 1, 10, 100):
        model = exact(train[:60], y[:60], C)
        norm, hinge = (
            np.linalg.norm(model.coef_),
            total_hinge(y[:60], model.decision_function(train[:60])),
        )
        measured[C] = {"norm": norm, "width": 2 / norm, "hinge": hinge}
    for p, key in drawn("hard_margin", "effect_of_c", 20):
        change = measured[p.after][p.asked] - measured[p.before][p.asked]
        assert {"never_up": -change, "never_down": change}[key.in_the_objective] > -1e-3
        assert key.errors == "either_way"


def test_support_vectors_are_not_the_points_on_the_edges(moons):
    train, y, _test = moons
    alpha = np.abs(SVC().fit(train, y).dual_coef_[0])
    assert (len(alpha), (alpha < 1).sum()) == (66, 11)
    three, labels = np.array([[0.0, 0], [0, 1], [2, 0]]), np.array([-1, -1, 1])
    assert_allclose(exact(three, labels, 1).decision_function(three), labels, atol=1e-6)
    assert_allclose(
        labels * by_scipy.solve(three @ three.T, labels, 1)[0], [0.5, 0, 0.5], atol=1e-4
    )


def test_deleting_the_other_points_is_safe_only_with_the_kernel_fixed(moons):
    train, y, test = moons
    assert_allclose(*svm.refit_on_support(train, y, test, 1, 0.5), atol=5e-3)
    before, after = svm.refit_on_support(train, y, test, 1, "scale")
    assert (np.sign(before) != np.sign(after)).sum() == 2
    kept = SVC(gamma=0.5).fit(train, y).support_
    rescaled = make_pipeline(StandardScaler(), SVC(gamma=0.5)).fit(train[kept], y[kept])
    assert np.abs(rescaled.decision_function(test) - before).max() > 0.5


def test_deleting_the_other_points_can_move_b():
    x, y = np.array([3.0, 4, 6, 8]), np.array([-1, -1, 1, 1])
    assert_allclose(exact(x[:, None], y, 0.25).coef_, [[0.5]])
    intercepts = np.arange(-40, -10) / 10
    for rows, best in ((slice(4), (-3, -2.5)), (slice(1, 3), (-3, -2))):
        losses = np.array([total_hinge(y[rows], 0.5 * x[rows] + b) for b in intercepts])
        assert tuple(intercepts[losses < losses.min() + 1e-9][[0, -1]]) == best


def test_a_far_point_moved_into_the_margin_moves_the_boundary():
    w, b = svm.fit_hard_margin(np.vstack([[2.5, 2.5], X[1:]]), Y)
    assert_allclose([*w, b], [2, 2, -11], atol=0.01)


@pytest.mark.slow
def test_six_points():
    for p, key in drawn("hard_margin", "six_points", 30):
        model = exact(p.X, p.y)
        assert_allclose([*key.w, key.b], [*model.coef_[0], *model.intercept_], atol=1e-4)
        assert key.support == {f"p{row + 1}" for row in model.support_}
        assert np.abs(model.dual_coef_).min() > 1e-3
        assert key.width == pytest.approx(2 / np.linalg.norm(model.coef_), abs=1e-4)


def test_two_points():
    for p, key in drawn("hard_margin", "two_points"):
        Cs = [p.small, p.large, key.threshold, 0.99 * key.threshold]
        widths = svm.margin_widths_by_c(np.array([p.negative, p.positive]), [-1, 1], Cs)
        assert_allclose(widths[:3], [key.soft_width, key.hard_width, key.hard_width], rtol=1e-5)
        assert widths[3] > 1.005 * key.hard_width


def test_predicted_labels_fail_where_a_flipped_label_could_go_unnoticed():
    exercise = COURSE.topic("hard_margin").exercises[-1]
    (mistake,) = (m for m in exercise.mistakes if m.name == "predicted_labels_kept")
    assert mistake_fault(Judge("verify 56"), exercise, mistake) is None
