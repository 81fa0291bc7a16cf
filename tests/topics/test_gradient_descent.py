import numpy as np
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.linear_model import SGDRegressor

from tests.topics.keys import COURSE, drawn, reference

descent = reference("gradient_descent")
rng = np.random.default_rng(0)
X, Y, THETA, ORDER = (
    rng.normal(size=(9, 3)),
    rng.normal(size=9),
    rng.normal(size=3),
    rng.permutation(9),
)


def slope(X, y, theta):
    return approx_fprime(theta, lambda t: np.sum((X @ t - y) ** 2) / 2)


def step(X, y, theta, rate):
    return theta - rate * slope(X, y, theta)


def test_the_gradient_matches_finite_differences():
    assert descent.least_squares_gradient(X, Y, THETA) == approx(slope(X, Y, THETA), abs=1e-5)


def test_a_step_sums_and_the_averaged_forms_are_known_mistakes():
    given = (np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([2.0, 3, 5]), np.zeros(2))
    assert descent.batch_step(*given, 0.1) == approx([1, 2.3])
    known = {m.name: m.behaviour for m in COURSE.topic("gradient_descent").exercises[0].mistakes}
    assert -0.1 * known["mean_gradient"](*given) == approx([0.333333, 0.766667], abs=1e-6)
    assert -0.1 * known["mean_squared_error"](*given) == approx([0.666667, 1.533333], abs=1e-6)


def test_descent_ends_at_the_least_squares_solution():
    assert descent.batch_descent(X, Y, THETA, 0.05, 500) == approx(np.linalg.lstsq(X, Y)[0])


def test_a_stochastic_epoch_matches_scikit_learn():
    model = SGDRegressor(
        penalty=None,
        fit_intercept=False,
        shuffle=False,
        learning_rate="constant",
        eta0=0.1,
        max_iter=1,
        tol=None,
    )
    model.fit(X[ORDER], Y[ORDER], coef_init=THETA.copy())
    assert descent.stochastic_epoch(X, Y, THETA, 0.1, ORDER) == approx(model.coef_)


def test_batch_and_stochastic_descent_are_special_cases_of_mini_batch():
    given = (X, Y, THETA, 0.05)
    assert descent.minibatch_epoch(*given, ORDER, 9) == approx(descent.batch_step(*given))
    assert descent.minibatch_epoch(*given, ORDER, 1) == approx(
        descent.stochastic_epoch(*given, ORDER)
    )
    theta = THETA
    for rows in np.split(ORDER, [4, 8]):
        theta = step(X[rows], Y[rows], theta, 0.05)
    assert descent.minibatch_epoch(*given, ORDER, 4) == approx(theta, abs=1e-5)


def test_keys_of_one_batch_step():
    for v, key in drawn("gradient_descent", "one_batch_step"):
        A = np.vander(v.x, 2, increasing=True)
        assert key.errors == approx(A @ v.theta - v.y)
        assert key.gradient == approx(slope(A, v.y, v.theta), abs=1e-4)
        assert key.stepped == approx(step(A, v.y, v.theta, v.rate), abs=1e-5)
        assert np.linalg.norm(A @ key.stepped - v.y) < np.linalg.norm(key.errors)


def test_keys_of_smaller_steps():
    for v, key in drawn("gradient_descent", "smaller_steps"):
        A, y = np.vander(v.x, 2, increasing=True)[v.rows], v.y[v.rows]
        first = step(A[:1], y[:1], v.theta, v.rate)
        assert key.first == approx(first, abs=1e-5)
        assert key.second == approx(step(A[1:], y[1:], first, v.rate), abs=1e-5)
        assert key.together == approx(step(A, y, v.theta, v.rate), abs=1e-5)
