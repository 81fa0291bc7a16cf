"""Random data on which every solver setting gives the same answer, with that answer.

Each sample is found by trial and then kept, since a whole class gets the same seeds.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import Generator

from .solution import _fitted_svc

# A point is either a support vector or this far beyond its edge, in units of f.
CLEARANCE = 0.05


def two_clouds(rng: Generator, m: int, n: int, apart: float) -> tuple[np.ndarray, np.ndarray]:
    """Classes of unequal size, off the origin. Class -1 comes first, as SVC lists it."""
    y = np.where(np.arange(m) < m // 2 - 1, -1.0, 1.0)
    direction = rng.uniform(0.3, 1, size=n) * rng.choice([-1, 1], size=n)
    shift = np.outer(y, direction / np.linalg.norm(direction)) * apart / 2
    return rng.normal(size=(m, n)) + shift + rng.uniform(0.5, 1.5, size=n), y


def with_a_stray(rng: Generator, m: int, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Two clouds, with one point of class -1 in the thick of the other class."""
    X, y = two_clouds(rng, m, n, apart=3)
    X[0] = X[y > 0].mean(axis=0) + rng.normal(scale=0.3, size=n)
    return X, y


def steady_fit(X: np.ndarray, y: np.ndarray, C: float, **kernel: Any) -> Any:
    """The exact model, or None if stopping the solver early could change it much."""
    from sklearn.metrics.pairwise import rbf_kernel

    model = _fitted_svc(X, y, C=C, tol=1e-7, max_iter=100_000, **kernel)
    alpha = np.abs(model.dual_coef_[0])
    free = model.support_[alpha < C]
    margins = np.delete(y * model.decision_function(X), free)
    if len(free) < 2 or (np.abs(margins - 1) < CLEARANCE).any():
        return None
    K = rbf_kernel(X[free], gamma=model._gamma) if model.kernel == "rbf" else X[free] @ X[free].T
    centre = np.eye(len(free)) - 1 / len(free)
    # The least by which scores move when α is traded between the points on the edges.
    stiffness = np.linalg.eigvalsh(centre @ K @ centre)[1]
    room = np.minimum(alpha, C - alpha)[alpha < C].min()
    return model if stiffness * room > 0.01 else None


@lru_cache(maxsize=64)
def separable(seed: int, m: int, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X, y and the hard margin's scores. The largest α is 20, so the default C is too small."""
    rng = np.random.default_rng(seed)
    while True:
        X, y = two_clouds(rng, m, n, apart=4)
        model = steady_fit(X, y, 10, kernel="linear")
        if model and (largest := np.abs(model.dual_coef_).max()) < 10:
            order = rng.permutation(m)
            return X[order] * np.sqrt(largest / 20), y[order], model.decision_function(X[order])


@lru_cache(maxsize=64)
def overlapping(seed: int, m: int, n: int, C: float) -> tuple[np.ndarray, np.ndarray, Any]:
    """X, y and the exact linear model, with a point past the wrong edge and some to spare."""
    rng = np.random.default_rng(seed)
    while True:
        X, y = with_a_stray(rng, m, n)
        model = steady_fit(X, y, C, kernel="linear")
        if model and model.decision_function(X)[0] > 1 + CLEARANCE and len(model.support_) < m:
            return X, y, model


@lru_cache(maxsize=64)
def widths(seed: int, n: int, Cs: tuple[float, ...]) -> tuple[np.ndarray, np.ndarray, list[float]]:
    """X, y and the exact width for each C, no two of them alike."""
    rng = np.random.default_rng(seed)
    while True:
        X, y = two_clouds(rng, 10, n, apart=2.5)
        found = []
        for C in Cs:
            if not (model := steady_fit(X, y, C, kernel="linear")):
                break
            found.append(2 / np.linalg.norm(model.coef_))
        else:
            if (np.diff(np.sort(np.log(found))) > 0.1).all():
                return X, y, found


@lru_cache(maxsize=64)
def refitted(seed: int, n: int, C: float, gamma: float | str) -> tuple[Any, ...]:
    """X, y, Z and both models' exact scores, which differ if and only if gamma is "scale".

    With a number for gamma, a support vector is misclassified, and its true label matters.
    """
    rng = np.random.default_rng(seed)
    while True:
        X, y = two_clouds(rng, 8, n, apart=4) if gamma == "scale" else with_a_stray(rng, 10, n)
        first = steady_fit(X, y, C, kernel="rbf", gamma=gamma)
        if not first or len(kept := first.support_) == len(X):
            continue
        if second := steady_fit(X[kept], y[kept], C, kernel="rbf", gamma=gamma):
            Z = X[1:] + rng.normal(scale=0.5, size=X[1:].shape)
            before, after = first.decision_function(Z), second.decision_function(Z)
            other, guessed = before, first.predict(X[kept])
            if gamma != "scale" and np.ptp(guessed):
                other = _fitted_svc(X[kept], guessed, C=C, gamma=gamma).decision_function(Z)
            if np.abs(other - after).max() > 0.1:
                return X, y, Z, (before, after)
