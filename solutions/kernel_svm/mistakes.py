from collections.abc import Callable
from typing import Any

import numpy as np

from grader import mistake

from .solution import MOST_SMO_STEPS, Kernel, KernelSVM, make_rbf, solve_dual, worst_pair

Array = np.ndarray
Pair = tuple[int, int]
Model = tuple[Array, float]
latest = {"gamma": 0.0}


def extremes(errors: Array, can_rise: Array, can_fall: Array) -> Pair:
    i, j = np.where(can_rise, errors, np.inf).argmin(), np.where(can_fall, errors, -np.inf).argmax()
    return int(i), int(j)


def trained(
    K: Array, y: Array, C: float, tol: float, limit: Callable[..., float], *, updates: bool = True
) -> Model:
    """SMO, where `limit` gets the best t and the room that each α has, and gives the step."""
    alpha, errors = np.zeros(len(y)), -y.astype(float)
    for _step in range(MOST_SMO_STEPS):
        i, j = worst_pair(y, alpha, errors, C)
        if errors[j] - errors[i] <= tol:
            break
        best = (errors[j] - errors[i]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        t = limit(best, C * (y[i] > 0) - y[i] * alpha[i], C * (y[j] < 0) + y[j] * alpha[j])
        alpha[[i, j]] += t * y[i], -t * y[j]
        errors += updates * t * (K[i] - K[j])
    return alpha, -(errors[i] + errors[j]) / 2


def pipeline(*steps: Any) -> Any:
    from sklearn.pipeline import make_pipeline

    return make_pipeline(*steps)


def scaler() -> Any:
    from sklearn.preprocessing import StandardScaler

    return StandardScaler()


@mistake("make_rbf")
def distance_not_squared(gamma: float) -> Kernel:
    """You use the distance itself. The RBF kernel uses its square."""
    return lambda X, Z: np.exp(-gamma * np.linalg.norm(X[:, None] - Z, axis=2))


@mistake("make_rbf")
def rows_are_z(gamma: float) -> Kernel:
    """The matrix is transposed. It has a row for each row of X."""
    return lambda X, Z: make_rbf(gamma)(Z, X)


@mistake("make_rbf")
def one_shared_gamma(gamma: float) -> Kernel:
    """All your kernels use the latest gamma. Each has to keep the one that it was made with."""
    latest["gamma"] = gamma
    return lambda X, Z: make_rbf(latest["gamma"])(X, Z)


@mistake("worst_pair")
def bounds_ignored(y: Array, alpha: Array, errors: Array, C: float) -> Pair:
    """You choose among all the points. One that is at a bound can move only one way."""
    return int(errors.argmin()), int(errors.argmax())


@mistake("worst_pair")
def labels_ignored(y: Array, alpha: Array, errors: Array, C: float) -> Pair:
    """You ask whether α can rise or fall. It is y·α that does, so a label of -1 swaps the two."""
    return worst_pair(np.abs(y), alpha, errors, C)


@mistake("worst_pair")
def pair_swapped(y: Array, alpha: Array, errors: Array, C: float) -> Pair:
    """The two rows are in the wrong order. The one with the least error comes first."""
    return worst_pair(y, alpha, errors, C)[::-1]


@mistake("worst_pair")
def crumbs_count(y: Array, alpha: Array, errors: Array, C: float) -> Pair:
    """You compare with 0 and C exactly, so a crumb left by rounding looks like room to move."""
    return extremes(errors, *np.where(y > 0, (alpha < C, alpha > 0), (alpha > 0, alpha < C)))


@mistake("solve_dual")
def never_shortened(K: Array, y: Array, C: float, tol: float) -> Model:
    """You always take the best t, even when it takes an α out of the range from 0 to C."""
    return trained(K, y, C, tol, lambda best, _i, _j: best)


@mistake("solve_dual")
def errors_not_updated(K: Array, y: Array, C: float, tol: float) -> Model:
    """The errors stay as they began. Each step changes the error of every point."""
    return trained(K, y, C, tol, min, updates=False)


@mistake("solve_dual")
def signed_alpha(K: Array, y: Array, C: float, tol: float) -> Model:
    """You return y·α. Return α itself, which is never negative."""
    alpha, b = solve_dual(K, y, C, tol)
    return y * alpha, b


@mistake("KernelSVM")
class FitReturnsNothing(KernelSVM):
    """`fit` returns nothing. scikit-learn expects self, so that `fit(X, y).predict(X)` works."""

    def fit(self, X: Array, y: Array) -> Any:
        super().fit(X, y)


@mistake("KernelSVM")
class EveryRowKept(KernelSVM):
    """You keep every training row. Only those with an α above 1e-8 are support vectors."""

    def fit(self, X: Array, y: Array) -> KernelSVM:
        super().fit(X, y)
        signs = np.where(y == self.classes_[1], 1, -1)
        alpha, _b = solve_dual(self.kernel(X, X), signs, self.C, self.tol)
        self.support_vectors_, self.dual_coef_ = X, signs * alpha
        return self


@mistake("KernelSVM")
class LabelsLeftOut(KernelSVM):
    """dual_coef_ holds α alone, so every support vector votes for the same class. It is y·α."""

    def fit(self, X: Array, y: Array) -> KernelSVM:
        super().fit(X, y)
        self.dual_coef_ = np.abs(self.dual_coef_)
        return self


@mistake("KernelSVM")
class NoIntercept(KernelSVM):
    """The scores leave out b."""

    def decision_function(self, X: Array) -> Array:
        return super().decision_function(X) - self.intercept_


@mistake("KernelSVM")
class PredictsSigns(KernelSVM):
    """`predict` gives -1 and +1. It has to give the labels that `fit` was given."""

    def predict(self, X: Array) -> Array:
        return np.sign(self.decision_function(X))


@mistake("tuned_svm")
def not_scaled(X: Array, y: Array) -> Any:
    """Nothing scales the rows, so the sensor with the largest numbers decides every distance."""
    return pipeline(KernelSVM(make_rbf(0.01))).fit(X, y)


@mistake("tuned_svm")
def default_settings(X: Array, y: Array) -> Any:
    """C = 1 and gamma = 1/48 are the usual defaults, and here they underfit. Search for better."""
    return pipeline(scaler(), KernelSVM(make_rbf(1 / X.shape[1]))).fit(X, y)


@mistake("tuned_svm")
def gamma_of_one(X: Array, y: Array) -> Any:
    """With gamma = 1 each photo is like no other, and the model overfits. Search for better."""
    return pipeline(scaler(), KernelSVM(make_rbf(1))).fit(X, y)
