import numpy as np
from pytest import approx
from sklearn.svm import SVC

from tests.topics.keys import drawn, reference

margin = reference("margin")
SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [3, 3], [4, 3], [3, 4]])


def nearest_step(w, rise):
    """The length of the shortest move that changes the score by `rise`, by least squares."""
    return np.linalg.norm(np.linalg.lstsq([w], [rise])[0])


def test_the_lessons_first_exercise():
    x, w = np.array([[1.0, 1]]), np.ones(2)
    assert margin.decision_values(x, w, -3) == [-1]
    assert margin.distance_to_boundary(x, w, -3) == approx([0.707], abs=5e-4)
    assert margin.margin_width(w) == approx(1.414, abs=5e-4)
    assert margin.margin_width(np.array([3.0, 4])) == 0.4


def test_the_six_points_agree_with_a_fitted_svm():
    model = SVC(kernel="linear", C=1e6, tol=1e-12).fit(SIX_POINTS, [-1, -1, -1, 1, 1, 1])
    (w,), (b,) = model.coef_, model.intercept_
    assert margin.decision_values(SIX_POINTS, w, b) == approx(model.decision_function(SIX_POINTS))
    assert margin.margin_width(w) == approx(2.121320)
    assert margin.distance_to_boundary(model.support_vectors_, w, b) == approx([1.060660] * 3)


def test_a_distance_is_the_shortest_way_to_the_boundary():
    rng = np.random.default_rng(0)
    X, w = rng.normal(size=(6, 4)), rng.normal(size=4)
    assert margin.distance_to_boundary(X, w, 0.7) == approx(
        [nearest_step(w, -0.7 - x @ w) for x in X]
    )


def test_keys_of_point_and_boundary():
    for given, key in drawn("margin", "point_and_boundary"):
        value = given.w[0] * given.x[0] + given.w[1] * given.x[1] + given.b
        assert key.value == value
        assert key.distance == approx(nearest_step(given.w, value))
        assert key.width == approx(nearest_step(given.w, 2))


def test_keys_of_width_from_weights():
    for given, key in drawn("margin", "width_from_weights"):
        assert key.norm**2 == approx(sum(weight**2 for weight in given.w))
        assert key.width == approx(nearest_step(given.w, 2))


def test_keys_of_rescaled_weights():
    x, w = np.array([[2.0, 1]]), np.array([3.0, 4])
    measures = {
        "score": lambda k: margin.decision_values(x, k * w, -5 * k)[0],
        "distance": lambda k: margin.distance_to_boundary(x, k * w, -5 * k)[0],
        "width": lambda k: margin.margin_width(k * w),
        "penalty": lambda k: (k * w) @ (k * w) / 2,
    }
    for given, key in drawn("margin", "rescaled_weights", 20):
        power = {"times": 1, "divided": -1, "same": 0, "squared": 2}[key.effect]
        measure = measures[given.asked]
        assert measure(given.factor) / measure(1) == approx(given.factor**power)
