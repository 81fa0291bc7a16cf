import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# A square X hides a transpose, and one row or one column catches a dropped axis.
SHAPES = [(7, 3), (4, 4), (1, 3), (5, 1)]
SIX_POINTS = np.array([[1.0, 1, 1], [1, 2, 1], [1, 1, 2], [1, 3, 3], [1, 4, 3], [1, 3, 4]])


def data(rng: Generator, m: int, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Far from singular when m ≥ n, so that float32 and an explicit inverse both pass."""
    X = rng.uniform(-0.8, 0.8, size=(m, n)) + 2.5 * np.eye(m, n)
    y = rng.permutation(np.arange(m) % 2).astype(float)
    return X, y, rng.uniform(0.2, 0.5, size=n) * rng.choice([-1, 1], size=n)


def overlapping(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Points on the axes come with both labels, so the cost has a minimum."""
    X = rng.normal(size=(30, n))
    y = X @ rng.uniform(1, 2, size=n) + rng.logistic(size=30) > 0
    return np.vstack([X, np.eye(n), np.eye(n)]), np.concatenate([y, np.zeros(n), np.ones(n)])


def with_a_clear_last_step(
    rng: Generator, reference: Function, n: int
) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Data, and two tolerances just either side of one step, however that step is measured."""
    while True:
        X, y = overlapping(rng, n)
        path = [np.zeros(n), *(reference(X, y, steps, 0.0)[0] for steps in range(1, 6))]
        moves = np.abs(np.diff(path, axis=0))
        largest, length = moves.max(axis=1), np.linalg.norm(moves, axis=1)
        stands_out = largest[:3].min() > 2 * length[3] and largest[3] > 2 * length[4]
        uneven = np.count_nonzero(moves[3] > 0.8 * largest[3]) == 1
        if stands_out and uneven and 0.002 < length[3] < 0.2:
            # The entry that moves most goes in the middle, so watching an end one is not enough.
            X = np.roll(X, n // 2 - moves[3].argmax(), axis=1)
            return X, y, 0.9 * largest[3], 1.1 * moves[3].sum()


@check("newton_update")
def update_of_any_size(student: Function, rng: Generator) -> None:
    """Lands on the flat point of a quadratic of any size, be it a minimum, maximum or saddle."""
    for signs in ([1, 1, 1], [-1, -1], [1], [1, -1, 1, -1]):
        n = len(signs)
        axes = np.linalg.qr(rng.normal(size=(n, n)))[0]
        hessian = (axes * signs * rng.uniform(1.5, 5, size=n)) @ axes.T
        hessian = (hessian + hessian.T) / 2
        theta, flat = rng.uniform(1, 2, size=n), rng.uniform(-2, -1, size=n)
        assert_close(student(theta, hessian @ (theta - flat), hessian), flat)


@check("newton_update")
def update_of_a_shallow_cost(student: Function, rng: Generator) -> None:
    """Takes the full step where the curvature is tiny, with nothing added to the Hessian."""
    hessian, theta = 1e-6 * np.array([[3.0, -1], [-1, 2]]), rng.uniform(1, 2, size=2)
    assert_close(student(theta, hessian @ (theta + 1), hessian), [-1.0, -1.0])


@check("logistic_gradient")
def gradient_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples and of features."""
    for m, n in SHAPES:
        given = data(rng, m, n)
        assert_close(student(*given), reference(*given))


@check("logistic_hessian")
def hessian_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples and of features."""
    for m, n in SHAPES:
        X, _, theta = data(rng, m, n)
        assert_close(student(X, theta), reference(X, theta))


@check("logistic_newton_step")
def step_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of examples and of features."""
    for m, n in ((8, 3), (2, 2), (5, 1), (12, 4)):
        given = data(rng, m, n)
        assert_close(student(*given), reference(*given), atol=1e-4)


@check("logistic_newton_step")
def step_is_never_shortened(student: Function, rng: Generator) -> None:
    """Takes the full step even where it overshoots the minimum."""
    theta = rng.uniform(2.5, 3.5, size=1)
    assert_close(student(np.ones((2, 1)), np.array([0.0, 1]), theta), theta - np.sinh(theta))


@check("logistic_newton_step")
def step_on_small_features(student: Function, reference: Function, rng: Generator) -> None:
    """Takes the full step when the features are tiny, with nothing added to the Hessian."""
    X, y, theta = data(rng, 6, 2)
    given = (X / 1000, y, theta * 1000)
    assert_close(student(*given), reference(*given), atol=0.1)


@check("fit_logistic")
def fit_stops_at_the_tolerance(student: Function, reference: Function, rng: Generator) -> None:
    """Stops after the first step that is shorter than the tolerance, and counts that step."""
    for n in (3, 1):
        X, y, below, above = with_a_clear_last_step(rng, reference, n)
        # Swapping the labels reverses every step, which shows up a test that forgets signs.
        for labels, tolerance in ((y, below), (y, above), (1 - y, below)):
            given = (X, labels, 25, tolerance)
            assert_close(student(*given), reference(*given), atol=1e-4)


@check("fit_logistic")
def fit_stops_at_the_limit(student: Function, reference: Function, rng: Generator) -> None:
    """Takes exactly max_steps steps when it has not converged by then."""
    X, y, below, _ = with_a_clear_last_step(rng, reference, 2)
    for steps in (1, 2, 3):
        assert_close(student(X, y, steps, below), reference(X, y, steps, below), atol=1e-4)


@check("fit_logistic")
def fit_of_separable_points(student: Function, reference: Function, rng: Generator) -> None:
    """Stops at max_steps on separable points, where θ never settles."""
    given = (SIX_POINTS, np.repeat([0.0, 1], 3), int(rng.integers(4, 7)), 1e-3)
    assert_close(student(*given), reference(*given), rtol=2e-3)
