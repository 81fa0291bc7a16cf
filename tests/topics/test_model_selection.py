import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from grader.authoring.verify.code import judge_source, judges
from tests.right.model_selection import loops, other
from tests.topics.keys import COURSE, drawn, reference

selection = reference("model_selection")
TABLE = {
    ("linear", 1, "scale"): [0.829, 0.856, 76],
    ("rbf", 1, "scale"): [0.952, 0.956, 66],
    ("rbf", 1, 0.1): [0.848, 0.844, 86],
    ("rbf", 1, 100): [0.990, 0.944, 202],
    ("rbf", 100, "scale"): [0.962, 0.978, 34],
    ("rbf", 0.01, "scale"): [0.538, 0.411, 194],
}
BY_CLASS = """
from sklearn.metrics import balanced_accuracy_score

def by_class(scores, y):
    return balanced_accuracy_score(y, [score > 0 for score in scores])
"""
LEAKY = """
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

def cv_accuracy_grid(X, y, Cs, gammas, folds):
    X = StandardScaler().fit_transform(X)
    return [[cross_val_score(SVC(C=C, gamma=g), X, y, cv=folds).mean() for g in gammas] for C in Cs]

def tune_and_test(X_train, y_train, X_test, y_test, Cs, gammas, folds):
    scaler = StandardScaler().fit(X_train)
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=folds)
    best = search.fit(scaler.transform(X_train), y_train).best_params_
    return best["C"], best["gamma"], search.score(scaler.transform(X_test), y_test)
"""


def test_the_moons_table():
    found = selection.moons_table(list(TABLE), 300, 0).round(3).ravel().tolist()
    assert found[0] in (0.829, 0.833)
    assert found[1:] == np.ravel(list(TABLE.values()))[1:].tolist()


def test_only_the_first_value_moves_with_a_tighter_tolerance():
    found = other.moons_table(list(TABLE), 300, 0).round(3).ravel().tolist()
    assert found == [0.833, *np.ravel(list(TABLE.values()))[1:]]


def test_the_scaling_is_scikit_learns():
    train, test = np.random.default_rng(0).normal(3, [1, 50], size=(2, 6, 2))
    scaler = StandardScaler().fit(train)
    wanted = scaler.transform(train), scaler.transform(test)
    assert_allclose(selection.scale_like_training(train, test), wanted)


@pytest.mark.slow
def test_the_search_agrees_with_plain_loops():
    X, y = make_moons(90, noise=0.3, random_state=1)
    search = [0.3, 30], [0.05, 1, 40], 4
    grid = selection.cv_accuracy_grid(X[:50], y[:50], *search)
    assert_allclose(grid, loops.cv_accuracy_grid(X[:50], y[:50], *search))
    sets = X[:50], y[:50], X[50:], y[50:]
    assert_allclose(selection.tune_and_test(*sets, *search), loops.tune_and_test(*sets, *search))


@pytest.mark.slow
def test_scaling_before_the_folds_is_named_however_it_is_written():
    verdicts = judge_source(judges(1)[0], COURSE.topic("model_selection"), LEAKY)[-2:]
    names = [verdict.mistake and verdict.mistake.name for verdict in verdicts]
    assert names == ["scaled_before_the_folds", "scaled_before_the_search"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "right", "wrong"),
    [
        (
            1,
            "SVC(C=C, gamma=gamma).fit(",
            "SVC(C=C, gamma=0.5 if gamma == 'scale' else gamma).fit(",
        ),
        (3, "return sum((score > 0) == label", "return by_class(scores, y) or sum(0"),
        (4, "Cs, gammas, folds)\n    _best", "Cs, gammas, 3)\n    _best"),
        (4, "return C, gamma, share", "return max(Cs), gamma, share"),
        (4, "X_test, C, gamma), y_test)", "X_test, Cs[-1], gammas[-1]), y_test)"),
    ],
)
def test_code_that_suits_only_the_examples_fails(function, right, wrong):
    source = inspect.getsource(loops)
    assert source.count(right) == 1
    topic = COURSE.topic("model_selection")
    verdicts = judge_source(judges(1)[0], topic, BY_CLASS + source.replace(right, wrong))
    assert verdicts[function].outcome == "wrong"


@pytest.mark.slow
def test_read_the_table():
    for p, key in drawn("model_selection", "read_the_table"):
        # The keys come from the accuracies, and the settings have to tell the same story.
        over, under = p.gamma.argmax(), p.C.argmin()
        assert (key.overfits, key.underfits) == (f"row{over + 1}", f"row{under + 1}")
        assert key.share == pytest.approx(p.support[under] / 200)
        assert min(p.support[over], p.support[under]) > 170
        assert key.errors == min(100 - round(100 * accuracy) for accuracy in p.valid)


@pytest.mark.slow
def test_grid_search(monkeypatch):
    variants = list(drawn("model_selection", "grid_search"))
    for p, key in variants:
        best = max(range(3), key=lambda row: sum(p.folds[row]))
        assert key.best_mean == pytest.approx(sum(p.folds[best]) / 4)
        assert key.reported == p.test[best] < max(p.test)
    fits, fit = [], SVC.fit
    monkeypatch.setattr(SVC, "fit", lambda *arguments: fits.append(1) or fit(*arguments))
    p, key = variants[0]
    grid = {"C": range(1, p.Cs + 1), "gamma": range(1, p.gammas + 1)}
    GridSearchCV(SVC(), grid, cv=4).fit(*make_moons(16, random_state=0))
    assert key.fits == len(fits)
