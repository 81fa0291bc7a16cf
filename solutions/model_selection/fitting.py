"""The topic's steps without pipelines, and with a say in which rows the scaler sees."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

Array = np.ndarray
# Rows whose mean and standard deviation are 0 and 1: a scaler that sees them changes nothing.
UNSCALED = np.array([-1.0, 1.0])


def fit_and_score(X: Array, y: Array, Z: Array, seen: Array, **settings: Any) -> tuple[Array, int]:
    """Z's scores and the number of support vectors, all standardised by the rows `seen`."""
    mean, deviation = seen.mean(axis=0), seen.std(axis=0)
    rows = [((part - mean) / deviation).tolist() for part in (X, Z)]
    return _fit_once(json.dumps([*rows, y.tolist(), settings]))


# The samples and the mistakes ask for the same few fits again and again.
@lru_cache(maxsize=1024)
def _fit_once(task: str) -> tuple[Array, int]:
    from sklearn.svm import SVC

    X, Z, y, settings = json.loads(task)
    model = SVC(**settings).fit(np.array(X), np.array(y))
    return model.decision_function(np.array(Z)), len(model.support_)


def accuracy(scores: Array, y: Array | int) -> Any:
    return ((scores > 0) == y).mean(axis=-1)


def moons(n_samples: int, seed: int, *, stratified: bool = False) -> list[Array]:
    """X_train, X_test, y_train and y_test."""
    from sklearn.datasets import make_moons
    from sklearn.model_selection import train_test_split

    X, y = make_moons(n_samples, noise=0.25, random_state=seed)
    strata = y if stratified else None
    return train_test_split(X, y, test_size=0.3, random_state=seed, stratify=strata)


def table_rows(settings: Any, split: list[Array], seen: Array) -> Iterator[tuple[Any, ...]]:
    """Training accuracy, test accuracy, support vectors, and the score that is nearest to 0."""
    X, Z, y, y_test = split
    for kernel, C, gamma in settings:
        f, count = fit_and_score(X, y, np.vstack([X, Z]), seen, kernel=kernel, C=C, gamma=gamma)
        train, test = accuracy(f[: len(X)], y), accuracy(f[len(X) :], y_test)
        yield train, test, count, np.abs(f).min()


def grid_scores(X: Array, y: Array, Z: Array, Cs: Any, gammas: Any, seen: Array) -> Array:
    """Shape (len(Cs), len(gammas), len(Z))."""
    return np.array([[fit_and_score(X, y, Z, seen, C=C, gamma=g)[0] for g in gammas] for C in Cs])


def held_out_scores(
    X: Array, y: Array, Cs: Any, gammas: Any, folds: Any, seen: Array | None = None
) -> Array:
    """Each row's score from the round that held it out. By default the scaler does not see it."""
    from sklearn.model_selection import check_cv

    scores = np.empty((len(Cs), len(gammas), len(X)))
    for fit, held in check_cv(folds, y, classifier=True).split(X, y):
        rows = X[fit] if seen is None else seen
        scores[..., held] = grid_scores(X[fit], y[fit], X[held], Cs, gammas, rows)
    return scores
