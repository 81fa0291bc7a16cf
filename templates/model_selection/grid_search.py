from typing import Any

import numpy as np

from grader import mistake, number

Array = np.ndarray


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    folds, test = rng.integers(37, 49, size=(3, 4)) / 50, rng.integers(78, 94, size=3) / 100
    totals = np.sort(folds.sum(axis=1))
    if totals[-1] - totals[-2] < 0.025:
        return None
    Cs, gammas = rng.integers(3, 8, size=2)
    return {"folds": folds, "test": test, "Cs": Cs, "gammas": gammas}


@number()
def best_mean(folds: Array) -> float:
    return folds.mean(axis=1).max()


@mistake(best_mean)
def best_single_fold(folds: Array) -> float:
    """This is one fold's score. A candidate is judged by its mean over all the folds."""
    return folds.max()


@number()
def reported(folds: Array, test: Array) -> float:
    return test[folds.mean(axis=1).argmax()]


@mistake(reported)
def best_on_test(test: Array) -> float:
    """This picks the candidate by its test score, which is a leak. The folds do the choosing."""
    return test.max()


@mistake(reported)
def validation_score(best_mean: float) -> float:
    """This score was used to choose, so it tends to be too high. Report one that was not."""
    return best_mean


@number()
def fits(Cs: int, gammas: int) -> float:
    return Cs * gammas * 4 + 1


@mistake(fits)
def no_final_fit(fits: float) -> float:
    """These are the fits of the search. The winner is then fitted to the whole training set."""
    return fits - 1


@mistake(fits)
def once_each(Cs: int, gammas: int) -> float:
    """Each pair is fitted once for every fold, not just once."""
    return Cs * gammas + 1


@mistake(fits)
def one_at_a_time(Cs: int, gammas: int) -> float:
    """A grid tries every C with every γ, so their numbers multiply."""
    return (Cs + gammas) * 4 + 1


def steps(folds: Array) -> dict[str, Any]:
    return {"means": folds.mean(axis=1), "best": folds.mean(axis=1).argmax()}
