import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from grader.authoring.verify.code import judge_source, judges
from tests.topics.keys import COURSE, drawn, reference

poly = reference("polynomial_kernel")
rng = np.random.default_rng(0)
X, Z = rng.normal(size=(20, 3)), rng.normal(size=(5, 3))
Y = np.sign((X**2).sum(axis=1) - 2)


def feedback(body):
    source = f"import numpy as np\ndef quadratic_features(X):\n    {body}\n"
    verdict = judge_source(judges(1)[0], COURSE.topic("polynomial_kernel"), source)[1]
    return "\n".join(verdict.lines(reveal=False))


def test_twenty_five():
    points = np.array([[1.0, 2], [3, 1]])
    assert poly.poly_kernel(points[:1], points[1:], 2, 0) == 25
    assert_allclose(poly.quadratic_features(points).prod(axis=0), [9, 12, 4])


def test_a_hundred_and_forty_four_and_what_the_library_gives_instead():
    points = np.array([[1.0, 2], [3, 4]])
    first, second = poly.quadratic_features_with_constant(points, 1)
    assert (len(first), first @ second) == (6, pytest.approx(144))
    assert poly.poly_kernel(points[:1], points[1:], 2, 1) == 144
    assert polynomial_kernel(points, degree=2)[0, 1] == 42.25
    assert PolynomialFeatures(2).fit_transform(points).prod(axis=0).sum() == 109
    assert (SVC().degree, SVC().gamma, SVC().coef0) == (3, "scale", 0)


def test_the_kernel_is_scikit_learns():
    assert_allclose(poly.poly_kernel(X, Z, 3, 2.5), polynomial_kernel(X, Z, 3, gamma=1, coef0=2.5))


def test_the_kernel_svm_is_a_linear_svm_on_the_features_and_a_quadratic():
    model = SVC(kernel="poly", degree=2, gamma=1, coef0=2, tol=1e-9).fit(X, Y)
    phi, new = (poly.quadratic_features_with_constant(points, 2) for points in (X, Z))
    linear = SVC(kernel="linear", tol=1e-9).fit(phi, Y)
    assert_allclose(linear.decision_function(new), model.decision_function(Z), atol=1e-4)
    kept, alpha = model.support_, np.abs(model.dual_coef_[0])
    A, v, c = poly.score_as_quadratic(X[kept], Y[kept], alpha, model.intercept_[0], 2)
    assert_allclose([z @ A @ z + v @ z + c for z in Z], model.decision_function(Z))


def test_features_that_depend_on_the_other_rows_fail():
    root = "s, V = np.linalg.eigh((X @ X.T) ** 2); return V * np.sqrt(s.clip(0))"
    assert "Maps each point by itself" in feedback(root)


def test_a_missing_root_two_is_named_in_any_order_of_the_features():
    assert "counted once" in feedback("return np.column_stack([X.prod(axis=1), X**2])")


def test_both_ways():
    for p, key in drawn("polynomial_kernel", "both_ways"):
        assert key.kernel == polynomial_kernel([p.x], [p.z], 2, gamma=1, coef0=0)[0, 0]
        assert_allclose(key.terms, poly.quadratic_features(np.array([p.x, p.z])).prod(axis=0))


def test_with_a_constant():
    for p, key in drawn("polynomial_kernel", "with_a_constant"):
        assert key.kernel == polynomial_kernel([p.x], [p.z], 2, gamma=1, coef0=p.c)[0, 0]
        first, second = PolynomialFeatures(2).fit_transform([p.x, p.z])
        assert key.unweighted == first @ second
        one, linear, cross = key.weights
        phi = PolynomialFeatures(2).fit_transform(X[:, :2]) * [one, linear, linear, 1, cross, 1]
        assert_allclose(
            phi @ phi.T, polynomial_kernel(X[:, :2], degree=2, gamma=1, coef0=p.c), atol=1e-8
        )


def test_what_the_trick_saves():
    for p, key in drawn("polynomial_kernel", "what_the_trick_saves"):
        degrees = PolynomialFeatures(p.degree).fit(np.ones((1, p.n))).powers_.sum(axis=1)
        assert key.with_constant == len(degrees)
        assert key.without_constant == (degrees == p.degree).sum()
