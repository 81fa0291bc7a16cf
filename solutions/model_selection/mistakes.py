from typing import Any

import numpy as np

from grader import mistake

from .fitting import (
    UNSCALED,
    accuracy,
    fit_and_score,
    grid_scores,
    held_out_scores,
    moons,
    table_rows,
)
from .solution import scale_like_training

Array = np.ndarray
Sets = tuple[Array, Array]


def standardised(X: Array, by: Array, **how: Any) -> Array:
    return (X - by.mean(axis=0)) / by.std(axis=0, **how)


def table(settings: Any, split: list[Array], seen: Array) -> Array:
    return np.array(list(table_rows(settings, split, seen)))[:, :3]


def tested(merit: Array, data: tuple[Array, ...], seen: Array) -> tuple[float, float, float]:
    """The pair of highest merit, and its accuracy on the test set."""
    X, y, Z, y_test, Cs, gammas = data
    i, j = np.unravel_index(merit.argmax(), merit.shape)
    scores, _count = fit_and_score(X, y, Z, seen, C=Cs[i], gamma=gammas[j])
    return Cs[i], gammas[j], accuracy(scores, y_test)


@mistake("scale_like_training")
def each_by_itself(X_train: Array, X_test: Array) -> Sets:
    """The test set is scaled by its own statistics, so equal values no longer match."""
    spread = X_test.std(axis=0)
    test = (X_test - X_test.mean(axis=0)) / np.where(spread > 0, spread, 1)
    return standardised(X_train, X_train), test


@mistake("scale_like_training")
def by_both_sets(X_train: Array, X_test: Array) -> Sets:
    """Your statistics come from both sets together. That leaks the test set into training."""
    both = np.vstack([X_train, X_test])
    return standardised(X_train, both), standardised(X_test, both)


@mistake("scale_like_training")
def no_axis(X_train: Array, X_test: Array) -> Sets:
    """You use one mean and one deviation for the whole matrix. Each feature needs its own."""
    return standardised(X_train, X_train.ravel()), standardised(X_test, X_train.ravel())


@mistake("scale_like_training")
def one_row_fewer(X_train: Array, X_test: Array) -> Sets:
    """Your variance divides by m - 1. StandardScaler's divides by m."""
    return standardised(X_train, X_train, ddof=1), standardised(X_test, X_train, ddof=1)


@mistake("scaled_svc_scores")
def no_scaler(X: Array, y: Array, Z: Array, C: float, gamma: Any) -> Array:
    """The features are not standardised, so the one with the largest units sets every distance."""
    return fit_and_score(X, y, Z, UNSCALED, C=C, gamma=gamma)[0]


@mistake("scaled_svc_scores")
def scaler_sees_test(X: Array, y: Array, Z: Array, C: float, gamma: Any) -> Array:
    """Your scaler is fitted to the test rows as well. That leaks them into the model."""
    return fit_and_score(X, y, Z, np.vstack([X, Z]), C=C, gamma=gamma)[0]


@mistake("scaled_svc_scores")
def scaler_fitted_twice(X: Array, y: Array, Z: Array, C: float, gamma: Any) -> Array:
    """You fit the scaler again on the test rows. They should only be transformed."""
    train, test = each_by_itself(X, Z)
    return no_scaler(train, y, test, C, gamma)


@mistake("scaled_svc_scores")
def only_training_scaled(X: Array, y: Array, Z: Array, C: float, gamma: Any) -> Array:
    """The SVM is fitted to scaled rows, but is then given test rows in the original units."""
    return no_scaler(scale_like_training(X, Z)[0], y, Z, C, gamma)


@mistake("scaled_svc_scores")
def labels_not_scores(X: Array, y: Array, Z: Array, C: float, gamma: Any) -> Array:
    """These are the predicted labels. Return the scores f(x) that they come from."""
    return (fit_and_score(X, y, Z, X, C=C, gamma=gamma)[0] > 0).astype(int)


@mistake("moons_table")
def moons_not_scaled(settings: Any, n_samples: int, seed: int) -> Array:
    """The scaler is missing. The accuracies can look just as good, but the models differ."""
    return table(settings, moons(n_samples, seed), UNSCALED)


@mistake("moons_table")
def scaled_before_the_split(settings: Any, n_samples: int, seed: int) -> Array:
    """You scale before you split, so the scaler has seen the test rows."""
    split = moons(n_samples, seed)
    return table(settings, split, np.vstack(split[:2]))


@mistake("moons_table")
def stratified_split(settings: Any, n_samples: int, seed: int) -> Array:
    """Your split is stratified. That is often wise, but it is not the split asked for here."""
    split = moons(n_samples, seed, stratified=True)
    return table(settings, split, split[0])


@mistake("moons_table")
def seed_ignored(settings: Any, n_samples: int, seed: int) -> Array:
    """You always use random_state=0. Both the data and the split should use the given seed."""
    split = moons(n_samples, 0)
    return table(settings, split, split[0])


@mistake("cv_accuracy_grid")
def scaled_before_the_folds(X: Array, y: Array, Cs: Array, gammas: Array, folds: int) -> Array:
    """You scale all of X first, so the scaler has seen every held-out fold."""
    return accuracy(held_out_scores(X, y, Cs, gammas, folds, seen=X), y)


@mistake("cv_accuracy_grid")
def folds_not_scaled(X: Array, y: Array, Cs: Array, gammas: Array, folds: int) -> Array:
    """The scaler is missing from the model that you cross-validate."""
    return accuracy(held_out_scores(X, y, Cs, gammas, folds, seen=UNSCALED), y)


@mistake("cv_accuracy_grid")
def training_accuracy(X: Array, y: Array, Cs: Array, gammas: Array, folds: int) -> Array:
    """Each model is scored on the rows that it was fitted to, which rewards overfitting."""
    return accuracy(grid_scores(X, y, X, Cs, gammas, X), y)


@mistake("cv_accuracy_grid")
def rows_are_gammas(X: Array, y: Array, Cs: Array, gammas: Array, folds: int) -> Array:
    """Your grid is transposed. Each row should belong to one C."""
    return accuracy(held_out_scores(X, y, Cs, gammas, folds), y).T


@mistake("cv_accuracy_grid")
def folds_not_stratified(X: Array, y: Array, Cs: Array, gammas: Array, folds: int) -> Array:
    """Your folds are plain runs of rows. Stratified ones keep the classes' shares in each fold."""
    from sklearn.model_selection import KFold

    return accuracy(held_out_scores(X, y, Cs, gammas, KFold(folds)), y)


@mistake("tune_and_test")
def chosen_on_test(*arguments: Any) -> tuple[float, float, float]:
    """You choose the pair that does best on the test set, so its accuracy is too hopeful."""
    X, y, Z, y_test, Cs, gammas, _folds = arguments
    return tested(accuracy(grid_scores(X, y, Z, Cs, gammas, X), y_test), arguments[:6], X)


@mistake("tune_and_test")
def searched_on_everything(*arguments: Any) -> tuple[float, float, float]:
    """The test rows are part of your search, so the final model is tested on rows it has seen."""
    X, y, Z, y_test, Cs, gammas, folds = arguments
    X, y = np.vstack([X, Z]), np.concatenate([y, y_test])
    merit = accuracy(held_out_scores(X, y, Cs, gammas, folds), y)
    return tested(merit, (X, y, Z, y_test, Cs, gammas), X)


@mistake("tune_and_test")
def scaled_before_the_search(*arguments: Any) -> tuple[float, float, float]:
    """You scale the training set before the search, so the scaler has seen every held-out fold."""
    X, y, _Z, _y_test, Cs, gammas, folds = arguments
    return tested(scaled_before_the_folds(X, y, Cs, gammas, folds), arguments[:6], X)


@mistake("tune_and_test")
def search_not_scaled(*arguments: Any) -> tuple[float, float, float]:
    """The scaler is missing from the model that you search over."""
    X, y, _Z, _y_test, Cs, gammas, folds = arguments
    return tested(folds_not_scaled(X, y, Cs, gammas, folds), arguments[:6], UNSCALED)


@mistake("tune_and_test")
def validation_score_reported(*arguments: Any) -> tuple[float, float, float]:
    """This is the best cross-validated accuracy. It was used to choose, so it is no fair test."""
    X, y, _Z, _y_test, Cs, gammas, folds = arguments
    merit = accuracy(held_out_scores(X, y, Cs, gammas, folds), y)
    C, gamma, _accuracy = tested(merit, arguments[:6], X)
    return C, gamma, merit.max()


@mistake("tune_and_test")
def folds_not_passed(*arguments: Any) -> tuple[float, float, float]:
    """Your search uses scikit-learn's default of 5 folds, not the number that is passed in."""
    from sklearn.model_selection import StratifiedKFold

    X, y, _Z, _y_test, Cs, gammas, _folds = arguments
    scores = held_out_scores(X, y, Cs, gammas, 5)
    # Five folds need not be equally large, so each is averaged by itself.
    rounds = [accuracy(scores[..., held], y[held]) for _fit, held in StratifiedKFold(5).split(X, y)]
    return tested(np.mean(rounds, axis=0), arguments[:6], X)
