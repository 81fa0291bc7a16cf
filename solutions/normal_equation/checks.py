import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# An inverse in float32 is off by up to about 1e-4 on these data.
SOLVER_ERROR = 1e-3


def well_conditioned(rng: Generator, m: int, n: int) -> np.ndarray:
    """Features that are correlated and off centre, yet never nearly collinear."""
    noise = rng.normal(size=(m, n))
    independent = np.linalg.qr(noise - noise.mean(axis=0)).Q * np.sqrt(m)
    return independent @ (np.eye(n) + 0.2) + rng.uniform(0.3, 0.8, size=n)


@check("fit_normal_equation")
def fit_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Fits noisy data with any number of points and of features."""
    for m, n in ((12, 3), (6, 1), (8, 5), (30, 2)):
        X = well_conditioned(rng, m, n)
        y = rng.uniform(2, 4) + X @ rng.uniform(-3, 3, size=n) + rng.normal(size=m)
        assert_close(student(X, y), reference(X, y), atol=SOLVER_ERROR)


@check("fit_normal_equation")
def fit_through_every_point(student: Function, rng: Generator) -> None:
    """Passes through every point when there are just enough of them."""
    for n in (1, 3):
        X, weights = well_conditioned(rng, n + 1, n), rng.uniform(-3, 3, size=n)
        assert_close(student(X, X @ weights - 5), [-5, *weights], atol=SOLVER_ERROR)


@check("predict_linear")
def predictions_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features."""
    # A square X hides a transpose, and one row or one column catches a dropped axis.
    for m, n in ((7, 3), (4, 4), (1, 5), (6, 1), (3, 2)):
        X, theta = rng.normal(size=(m, n)), rng.normal(size=n + 1)
        assert_close(student(X, theta), reference(X, theta))
