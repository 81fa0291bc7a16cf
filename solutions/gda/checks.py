import numpy as np
from numpy.random import Generator

from grader import Function, assert_close, check

# Points in class 0, points in class 1, features. Unequal classes show a wrong weighting,
# a square X hides a transpose, and a 1 catches a dropped axis.
SHAPES = [(3, 6, 2), (7, 4, 3), (1, 3, 4), (4, 2, 1), (5, 1, 5)]
# Solving in float32 is off by up to about 1e-4 on these data.
SOLVER_ERROR = 1e-3


def two_clouds(rng: Generator, zeros: int, ones: int, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Shuffled classes with correlated features, different spreads, and means away from 0."""
    y = rng.permutation(np.repeat([0, 1], [zeros, ones]))
    noise = rng.normal(size=(len(y), n)) @ (np.eye(n) + 0.3) * (1 + y[:, None] / 2)
    return noise + rng.uniform([[1], [-4]], [[3], [-2]], size=(2, n))[y], y


def model(rng: Generator, phi: float, n: int) -> tuple[float, np.ndarray, np.ndarray]:
    """Its covariance is correlated and well conditioned, and its midpoint is not the origin."""
    root = np.diag(rng.uniform(1, 1.6, size=n)) + rng.uniform(0.1, 0.4, size=(n, n))
    first = rng.uniform(1, 3, size=n)
    step = rng.uniform(0.8, 1.5, size=n) * rng.choice([-1, 1], size=n)
    return phi + rng.uniform(0, 0.04), np.array([first, first + step]), root @ root.T


@check("class_prior")
def prior_of_any_labels(student: Function, rng: Generator) -> None:
    """Works for any number of labels, in any order."""
    few, many = rng.integers([2, 10], [9, 40]).tolist()
    for zeros, ones in ((1, 1), (few, 1), (3, many), (250, 7)):
        y = rng.permutation(np.repeat([0, 1], [zeros, ones]))
        assert_close(student(y), ones / (zeros + ones))


@check("class_means")
def means_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for classes of any size, and any number of features."""
    for shape in SHAPES:
        X, y = two_clouds(rng, *shape)
        assert_close(student(X, y), reference(X, y))


@check("shared_covariance")
def covariance_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for classes of any size, and any number of features."""
    for shape in SHAPES:
        X, y = two_clouds(rng, *shape)
        assert_close(student(X, y), reference(X, y))


@check("shared_covariance")
def covariance_of_opposed_features(student: Function, reference: Function, rng: Generator) -> None:
    """Is negative between two features when one falls as the other rises."""
    X, y = two_clouds(rng, 4, 5, 1)
    X = X * [1, -2] + rng.uniform(-0.1, 0.1, size=(9, 2))
    assert_close(student(X, y), reference(X, y))


@check("gda_boundary")
def boundary_in_any_dimension(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of features, and any prior."""
    for phi, n in ((0.7, 3), (0.2, 2), (0.9, 1), (0.01, 5)):
        drawn = model(rng, phi, n)
        assert_close(student(*drawn), reference(*drawn), atol=SOLVER_ERROR)


@check("gda_posterior")
def posterior_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of points and of features, and any prior."""
    for phi, m, n in ((0.7, 7, 3), (0.2, 2, 2), (0.85, 6, 1), (0.3, 1, 5), (0.6, 4, 4)):
        phi, means, covariance = model(rng, phi, n)
        X = means.mean(axis=0) + rng.uniform(-2, 2, size=(m, n))
        assert_close(student(X, phi, means, covariance), reference(X, phi, means, covariance))


@check("gda_posterior")
def posterior_of_distant_points(student: Function, reference: Function, rng: Generator) -> None:
    """Is right for points so far away that both densities round to 0."""
    phi, means, covariance = model(rng, 0.3, 2)
    w = np.linalg.solve(covariance, means[1] - means[0])
    along = np.array([-w[1], w[0]])
    # 45 standard deviations along the boundary, and then off it by these changes in the log odds.
    along *= 45 / np.sqrt(along @ np.linalg.solve(covariance, along))
    X = (
        means.mean(axis=0)
        + np.outer([1, -1, 1, -1], along)
        + np.outer([0, 2, 40, -40], w / (w @ w))
    )
    wanted = reference(X, phi, means, covariance)
    assert_close(student(X, phi, means, covariance), wanted, atol=SOLVER_ERROR)
