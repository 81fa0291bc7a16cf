import math
from functools import partial
from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from tests.topics.keys import drawn, reference, verdict

vc = reference("vc_dimension")


def lifted(points):
    return np.column_stack([points, np.ones(len(points))])


def feasible(points, labels):
    """Whether some w and b have y·f >= 1 everywhere, by linear programming."""
    rows = -np.array(labels)[:, None] * lifted(points)
    return linprog(np.zeros(3), rows, -np.ones(len(rows)), bounds=(None, None)).status == 0


def count(decide, points):
    return sum(decide(points, np.array(y)) for y in product([-1, 1], repeat=len(points)))


@pytest.mark.parametrize(
    ("points", "separable"),
    [
        ([(0, 0), (1, 0), (0, 1)], 8),
        ([(0, 0), (1, 1), (2, 2)], 6),
        ([(0, 0), (1, 0), (0, 1), (1, 1)], 14),
        ([(0, 0), (3, 0), (0, 3), (1, 1)], 14),
    ],
    ids=["triangle", "in line", "square", "inner point"],
)
def test_only_some_triples_are_shattered_and_no_four_points(points, separable):
    points = np.array(points, dtype=float)
    assert count(vc.is_separable, points) == separable
    assert vc.is_shattered(points) == (separable == 2 ** len(points))


def test_separability_agrees_with_a_linear_program():
    rng, answers = np.random.default_rng(0), []
    # A small grid has many points that are in line or repeated.
    for side, m in product([2, 3, 10], [2, 3, 4, 5, 6, 8] * 8):
        points, labels = 1.0 * rng.integers(-side, side, size=(m, 2)), rng.choice([-1, 1], m)
        answers.append(vc.is_separable(points, labels))
        assert answers[-1] == feasible(points, labels), (points, labels)
    assert 0.3 < np.mean(answers) < 0.7


def test_the_witnesses_hold():
    assert count(feasible, vc.shattered_triple()) == 8
    for points in combinations(product([0.0, 1, 2], [0.0, 1]), 4):
        assert not feasible(points, vc.impossible_labelling(np.array(points)))
    inner = np.array([[0.0, 0], [3, 0], [0, 3], [1, 1]])
    assert abs(vc.impossible_labelling(inner).sum()) == 2  # not XOR


@pytest.mark.parametrize(
    ("triple", "outcome"),
    [
        ([(0, 0), (1e-9, 0), (0, 1e-9)], "passed"),
        ([(0, 0), (1, 1), (2, 2.000001)], "passed"),
        ([(0.1, 0.3), (0.2, 0.6), (0.3, 0.9)], "wrong"),
        ([(5, 1), (5, 2), (5, 3)], "wrong"),
    ],
)
def test_a_triple_is_judged_by_its_shape_and_not_by_its_size(triple, outcome):
    assert verdict("vc_dimension", "shattered_triple", lambda: triple).outcome == outcome


@pytest.mark.slow
def test_keys_of_count_labellings():
    for given, key in drawn("vc_dimension", "count_labellings", 12):
        assert key.labellings == count(lambda *_: True, given.points)
        assert key.separable == count(feasible, given.points)


def test_keys_of_which_labelling_fails():
    for given, key in drawn("vc_dimension", "which_labelling_fails", 15):
        allowed = [
            y for y in product([-1, 1], repeat=4) if all(np.take(y, given.known) == given.given)
        ]
        assert [y for y in allowed if not feasible(given.points, y)] == [key.labels]
        if any(np.linalg.matrix_rank(lifted(three)) < 3 for three in combinations(given.points, 3)):
            assert key.shape == "partly_in_line"
        else:
            assert key.shape == {3: "inner", 4: "convex"}[len(ConvexHull(given.points).vertices)]


def test_the_three_points_of_what_three_means_are_not_shattered():
    for given, key in drawn("vc_dimension", "what_three_means"):
        assert not feasible(given.line, [1, -1, 1])
        assert key.true_statement not in ("every_triple", "these_three", "only_xor")


def test_the_given_labels_do_not_tell_the_shape():
    pairs = {
        tuple(given.known)
        for given, key in drawn("vc_dimension", "which_labelling_fails", 15)
        if key.shape != "partly_in_line"
    }
    assert len(pairs) > 2


def along_any(directions, points, labels, slack):
    if len(set(labels)) == 1:
        return True
    scores = [[x * dx + y * dy for x, y in points.tolist()] for dx, dy in directions]
    return any(min(s[labels > 0]) - max(s[labels < 0]) > slack for s in np.array(scores))


def by_unit_vectors(points, labels, slack=0):
    units = [(p - q) / math.dist(p, q) for p, q in permutations(points, 2) if any(p != q)]
    return along_any(units + [(-dy, dx) for dx, dy in units], points, labels, slack)


def by_a_thousand_angles(points, labels):
    angles = np.linspace(0, 2 * np.pi, 1000, endpoint=False)
    return along_any(zip(np.cos(angles), np.sin(angles), strict=True), points, labels, 1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "outcome"),
    [
        (by_unit_vectors, "wrong"),
        (by_a_thousand_angles, "wrong"),
        (partial(by_unit_vectors, slack=1e-9), "passed"),
    ],
)
def test_an_inexact_method_does_not_pass_by_luck(method, outcome):
    assert verdict("vc_dimension", "is_separable", method).outcome == outcome
