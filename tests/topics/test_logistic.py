import re

import numpy as np
from pytest import approx
from scipy import special
from scipy.optimize import brentq
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression

from grader.problems.asking import ask
from grader.problems.drawing import draw_variant
from grader.problems.problem import load_problem
from tests.topics.keys import COURSE, drawn, reference

logistic = reference("logistic")


def fitted(classes):
    X, y = make_blobs(60, centers=classes, cluster_std=3, random_state=0)
    model = LogisticRegression().fit(X, y)
    design = np.column_stack([np.ones(60), X])
    return (
        design,
        np.column_stack([model.intercept_, model.coef_]),
        model.predict_proba(X),
        model.predict(X),
    )


def test_the_sigmoid_is_accurate_and_silent_on_huge_scores():
    z = np.array([-1000, -700, -40, -1, 0, 2, 37, 1000.0])
    with np.errstate(over="raise", invalid="raise"):
        assert logistic.sigmoid(z) == approx(special.expit(z), rel=1e-12, abs=0)


def test_predict_proba_is_the_sigmoid():
    X, (theta,), probabilities, labels = fitted(2)
    assert logistic.logistic_probabilities(X, theta) == approx(probabilities, abs=1e-14)
    assert (logistic.logistic_labels(X, theta, 0.5) == labels).all()


def test_predict_proba_is_the_softmax_for_more_classes():
    X, Theta, probabilities, _ = fitted(3)
    assert logistic.softmax_probabilities(X, Theta) == approx(probabilities)


def test_softmax_is_safe_where_one_shift_for_all_rows_is_not():
    got = logistic.softmax(np.array([[0.0, 1, 2], [1000, 1001, 1002]]))
    assert got == approx(np.tile([0.0900306, 0.244728, 0.665241], (2, 1)), abs=1e-6)


def test_logistic_regression_is_softmax_with_two_classes():
    rng = np.random.default_rng(0)
    X, Theta = rng.normal(size=(8, 3)), rng.normal(size=(2, 3))
    theta = logistic.logistic_from_softmax(Theta)
    assert logistic.logistic_probabilities(X, theta) == approx(special.softmax(X @ Theta.T, axis=1))


def test_keys_of_score_to_probability():
    for v, key in drawn("logistic", "score_to_probability"):
        score = np.polynomial.Polynomial(v.theta)
        assert key.score == approx(score(v.x))
        assert key.probability == approx(special.expit(score(v.x)))
        assert key.boundary == approx(brentq(lambda x, z=score: special.expit(z(x)) - 0.5, -9, 9))


def test_keys_of_softmax_by_hand():
    for v, key in drawn("logistic", "softmax_by_hand"):
        assert max(key.shifted) == 0
        assert np.diff(key.shifted) == approx(np.diff(v.z))
        assert key.probabilities == approx(special.softmax(v.z))


def test_keys_of_two_classes():
    for v, key in drawn("logistic", "two_classes"):
        assert key.scores == approx([sum(row * v.x) for row in v.Theta])
        assert key.probability == approx(special.softmax(key.scores)[1])
        assert key.weights == approx(special.logit(special.softmax(v.Theta, axis=0)[1]))


def test_keys_of_changing_the_scores():
    for v, key in drawn("logistic", "changing_the_scores", 40):
        best = v.z == v.z.max()
        changed = {
            "add": v.z + v.amount,
            "add_to_weights": v.z + 0.7,
            "multiply": v.z * v.amount,
            "raise_best": v.z + best * v.amount,
            "divide": v.z / v.amount,
            "raise_others": v.z + ~best,
            "negate": -v.z,
        }[v.change]
        (before,), after = special.softmax(v.z)[best], special.softmax(changed)
        (now,) = after[best]
        holds = {
            "same": abs(now - before) < 1e-9,
            "sharper": now == after.max() and now > before + 1e-9,
            "flatter": now == after.max() and now < before - 1e-9,
            "reversed": now == after.min(),
        }
        assert [name for name in holds if holds[name]] == [key.effect]


def test_keys_of_huge_scores_are_what_numpy_gives_for_the_printed_formula():
    problem = load_problem(COURSE, "logistic", "huge_scores")
    names = {"0.0": "zero", "1.0": "one", "inf": "infinity", "nan": "nan"}
    for seed in range(40):
        variant = draw_variant(problem, seed)
        for language in COURSE.languages:
            (part,) = ask(problem, variant, language).parts
            formula = re.search("`(.+)`", part.prompt)[1]
            with np.errstate(all="ignore"):
                value = eval(formula, {"exp": np.exp, "log": np.log, "z": variant.params["z"]})
            assert variant.options["result"]["abcd".index(part.answer)] == names[str(value)]
