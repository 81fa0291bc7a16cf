import math
import statistics

import numpy as np
from pytest import approx
from sklearn.metrics import pairwise
from sklearn.svm import SVC

from tests.topics.keys import drawn, reference

rbf = reference("rbf")
ORIGIN = np.zeros((1, 2))


def at_distance(distance, gamma):
    return pairwise.rbf_kernel([[0]], [[distance]], gamma=gamma).item()


def test_the_lessons_table_is_of_squared_distances():
    points = np.array([[1.0, 1], [2, 0]])
    assert rbf.rbf_kernel(ORIGIN, points, 0.5)[0] == approx([0.367879441, 0.135335283])
    assert rbf.rbf_kernel(ORIGIN, points, 2)[0] == approx([0.0183156389, 0.000335462628])


def test_the_lessons_third_exercise_is_of_distances():
    points = np.array([[1.0, 0], [0, 3]])
    assert rbf.rbf_kernel(ORIGIN, points, 1)[0] == approx([0.367879441, 0.000123409804])


def test_the_kernel_is_scikit_learns():
    X, Z = np.split(np.random.default_rng(0).normal(size=(9, 3)), [5])
    assert rbf.rbf_kernel(X, Z, 0.4) == approx(pairwise.rbf_kernel(X, Z, gamma=0.4))


def test_scale_pools_all_the_entries_as_svc_does():
    X, y = np.array([[0.0, 10], [1, 12], [2, 14], [3, 16]]), [0, 1, 0, 1]
    assert rbf.gamma_scale(X) == approx(0.0138169, rel=1e-5)
    ours, theirs = (SVC(gamma=gamma).fit(X, y) for gamma in (rbf.gamma_scale(X), "scale"))
    assert ours.decision_function(X) == approx(theirs.decision_function(X))


def test_keys_of_two_points():
    for given, key in drawn("rbf", "two_points"):
        assert key.square == approx(math.dist(given.x, given.z) ** 2)
        assert key.kernel == approx(pairwise.rbf_kernel([given.x], [given.z], given.gamma).item())


def test_keys_of_near_and_far():
    for given, key in drawn("rbf", "near_and_far"):
        assert key.from_distance == approx(at_distance(given.d, given.gamma))
        assert key.from_square == approx(at_distance(math.sqrt(given.square), given.gamma))


def test_keys_of_scale_by_hand():
    for given, key in drawn("rbf", "scale_by_hand"):
        variance = statistics.pvariance(given.X.ravel().tolist())
        assert (key.variance, key.gamma) == approx((variance, 0.5 / variance))


def test_keys_of_changing_the_kernel():
    for given, key in drawn("rbf", "changing_the_kernel", 20):
        gamma = -math.log(given.value)  # at distance 1
        power = {"root": 0.5, "same": 1, "square": 2, "fourth": 4}[key.new_value]
        assert given.value**power == approx(
            at_distance(given.distance_factor, gamma * given.gamma_factor)
        )
