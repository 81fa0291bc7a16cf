"""Naive Bayes need not keep the order of the true posteriors."""

from typing import Any

import numpy as np

from grader import choice, mistake, vector


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    # Each feature's probability in class 0 and in class 1.
    a = np.array([rng.integers(2, 6), rng.integers(5, 9)]) / 10
    b = np.array([rng.integers(1, 5), rng.integers(5, 10)]) / 10
    copies = int(rng.integers(2, 4))
    # Neither ranking may be a near tie.
    if min(np.ptp(posteriors(a, b, count)) for count in (1, copies)) < 0.05:
        return None
    return {"a": a, "b": b, "copies": copies}


def likelihoods(a: np.ndarray, b: np.ndarray, copies: int) -> np.ndarray:
    """A row for each of the two examples, and a column for each class."""
    return np.array([a**copies * (1 - b), (1 - a) ** copies * b])


def posteriors(a: np.ndarray, b: np.ndarray, copies: int) -> np.ndarray:
    table = likelihoods(a, b, copies)
    return table[:, 1] / table.sum(axis=1)


@vector(places=3)
def actual(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return posteriors(a, b, 1)


@mistake(actual)
def absence_ignored(a: np.ndarray, b: np.ndarray) -> list[float]:
    """You used only the feature that is 1. That the other is 0 is evidence too."""
    return [a[1] / a.sum(), b[1] / b.sum()]


@mistake(actual)
def likelihood_only(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """These are the likelihoods in class 1. They have to be weighed against those in class 0."""
    return likelihoods(a, b, 1)[:, 1]


@vector(places=3)
def naive(a: np.ndarray, b: np.ndarray, copies: int) -> np.ndarray:
    return posteriors(a, b, copies)


@mistake(naive)
def copies_noticed(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """These are the true posteriors. Naive Bayes cannot tell that the columns are copies."""
    return posteriors(a, b, 1)


@mistake(naive)
def both_copied(a: np.ndarray, b: np.ndarray, copies: int) -> np.ndarray:
    """You repeated b's factor as well. Only a has copies."""
    table = likelihoods(a, b, 1) ** copies
    return table[:, 1] / table.sum(axis=1)


@choice("same", "reversed", shuffle=False)
def order(actual: np.ndarray, naive: np.ndarray) -> str:
    return "same" if actual.argmax() == naive.argmax() else "reversed"


def steps(a: np.ndarray, b: np.ndarray, copies: int) -> dict[str, Any]:
    return {
        "of_a": [a, 1 - a],
        "of_b": [1 - b, b],
        "once": likelihoods(a, b, 1),
        "copied": likelihoods(a, b, copies),
        "higher": ["UV"[posteriors(a, b, count).argmax()] for count in (1, copies)],
    }
