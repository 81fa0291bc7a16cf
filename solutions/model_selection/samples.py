"""Random data on which a leak changes the answer and the solver's tolerance does not.

Each sample is found by trial and then kept, since a whole class gets the same seeds.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import Generator

from .fitting import accuracy, grid_scores, held_out_scores, moons, table_rows

# No score is nearer to 0 than this, so every right solution predicts the same labels.
CLEARANCE = 0.01


def in_mixed_units(rng: Generator, m: int, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Overlapping classes of unequal size. One row is far enough out to sway a scaler."""
    y = rng.permutation(np.resize([0, 1, 0, 1, 0], m))
    X = rng.normal(size=(m, n)) + 1.5 * y[:, None]
    X[-1, 0] += 15
    return (X + rng.uniform(1, 3, size=n)) * np.geomspace(0.05, 200, n), y


@lru_cache(maxsize=16)
def table(seed: int) -> tuple[tuple[Any, ...], np.ndarray]:
    """The arguments of moons_table, and its result."""
    rng = np.random.default_rng(seed)
    while True:
        settings = [("rbf", rng.uniform(10, 50), rng.uniform(2, 5)), ("linear", 3.0, "scale")]
        n_samples, moons_seed = int(rng.integers(30, 40)), int(rng.integers(1, 10**6))
        split = moons(n_samples, moons_seed)
        rows = np.array(list(table_rows(settings, split, split[0])))
        if rows[:, 3].min() > CLEARANCE:
            leaky = np.array(list(table_rows(settings, split, np.vstack(split[:2]))))
            if (leaky[:, :2] != rows[:, :2]).any():
                return (settings, n_samples, moons_seed), rows[:, :3]


@lru_cache(maxsize=16)
def grid(seed: int) -> tuple[tuple[Any, ...], np.ndarray]:
    """The arguments of cv_accuracy_grid, and its result."""
    rng = np.random.default_rng(seed)
    while True:
        Cs, gammas = rng.uniform([20, 1], [50, 2]), rng.uniform([0.8, 0.1], [1.5, 0.2])
        X, y = in_mixed_units(rng, 20, 3)
        scores = held_out_scores(X, y, Cs, gammas, 2)
        means = accuracy(scores, y)
        if np.abs(scores).min() > CLEARANCE and means[0, 1] != means[1, 0]:
            leaky = accuracy(held_out_scores(X, y, Cs, gammas, 2, seen=X), y)
            by_class = sum(accuracy(scores[..., y == label], label) for label in (0, 1)) / 2
            if (leaky != means).any() and np.abs(by_class - means).max() > 0.01:
                return (X, y, Cs, gammas, 2), means


@lru_cache(maxsize=16)
def tuning(seed: int) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The arguments of tune_and_test, and its result, which is not the best on the test set."""
    rng = np.random.default_rng(seed)
    while True:
        Cs, gammas = rng.uniform([20, 1], [50, 2]), rng.permutation(rng.uniform([0.1, 2], [0.3, 4]))
        rows, labels = in_mixed_units(rng, 47, 2)
        X, y, Z, y_test = rows[:24], labels[:24], rows[24:], labels[24:]
        scores = held_out_scores(X, y, Cs, gammas, 2)
        # Judged as if every doubtful point went against the winner.
        least, most = (accuracy(scores + side * (2 * y - 1), y) for side in (-CLEARANCE, CLEARANCE))
        i, j = np.unravel_index(least.argmax(), least.shape)
        if (most >= least[i, j]).sum() > 1:
            continue
        final = grid_scores(X, y, Z, Cs, gammas, X)
        tested = accuracy(final, y_test)
        if np.abs(final[i, j]).min() > CLEARANCE and tested[i, j] < tested.max():
            return (X, y, Z, y_test, Cs, gammas, 2), (Cs[i], gammas[j], tested[i, j])
