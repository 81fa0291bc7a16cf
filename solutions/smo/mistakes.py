from collections.abc import Callable
from itertools import combinations

import numpy as np

from grader import mistake

from .solution import best_intercept, duality_gap, fit_smo, pair_bounds, pair_update, score_errors

Array = np.ndarray
Bounds = tuple[float, float]
Model = tuple[Array, float]


def curvature(K: Array, i: int, j: int) -> float:
    return K[i, i] + K[j, j] - 2 * K[i, j]


def lowest_point(K: Array, y: Array, alpha: Array, i: int, j: int) -> float:
    errors = score_errors(K, y, alpha, 0)
    return alpha[j] + y[j] * (errors[i] - errors[j]) / curvature(K, i, j)


def moved(y: Array, alpha: Array, i: int, j: int, target: float, bounds: Bounds) -> Array:
    new = alpha.copy()
    new[j] = min(max(target, bounds[0]), bounds[1])
    new[i] += y[i] * y[j] * (alpha[j] - new[j])
    return new


def swept(K: Array, y: Array, C: float, update: Callable[..., Array], sweeps: int) -> Model:
    alpha = np.zeros(len(y))
    for i, j in list(combinations(range(len(y)), 2)) * sweeps:
        alpha = update(K, y, alpha, i, j, C)
    return alpha, best_intercept(K, y, alpha)


@mistake("score_errors")
def error_of_the_sign(K: Array, y: Array, alpha: Array, b: float) -> Array:
    """You use the predicted label, sign(f). The error comes from the score itself."""
    return np.sign(score_errors(K, y, alpha, b) + y) - y


@mistake("score_errors")
def label_minus_score(K: Array, y: Array, alpha: Array, b: float) -> Array:
    """This is y - f. The error is the other way round."""
    return -score_errors(K, y, alpha, b)


@mistake("score_errors")
def no_labels(K: Array, y: Array, alpha: Array, b: float) -> Array:
    """The labels are missing from the score. alpha has no sign of its own."""
    return K @ alpha + b - y


@mistake("score_errors")
def no_b(K: Array, y: Array, alpha: Array, b: float) -> Array:
    """The intercept b is missing from the score."""
    return score_errors(K, y, alpha, 0)


@mistake("pair_bounds")
def whole_box(y: Array, alpha: Array, i: int, j: int, C: float) -> Bounds:
    """These keep α_j between 0 and C. But α_i moves with it, and has to stay between them too."""
    return 0, C


@mistake("pair_bounds")
def cases_swapped(y: Array, alpha: Array, i: int, j: int, C: float) -> Bounds:
    """Your two cases are swapped. With equal labels, one α falls as the other rises."""
    y[i] *= -1
    return pair_bounds(y, alpha, i, j, C)


@mistake("pair_bounds")
def bounds_of_i(y: Array, alpha: Array, i: int, j: int, C: float) -> Bounds:
    """These are the bounds of α_i. Those of α_j differ when the labels do."""
    return pair_bounds(y, alpha, j, i, C)


@mistake("pair_update")
def not_clipped(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """You always go to the parabola's lowest point, even when that is out of bounds."""
    return moved(y, alpha, i, j, lowest_point(K, y, alpha, i, j), (-np.inf, np.inf))


@mistake("pair_update")
def clipped_to_the_box(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """You clip α_j to 0 and C, which can push α_i out of bounds. The pair has tighter ones."""
    return moved(y, alpha, i, j, lowest_point(K, y, alpha, i, j), (0, C))


@mistake("pair_update")
def partner_left_behind(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """α_i does not move. If you overwrite α_j first, you lose how far it has moved."""
    alpha[j] = pair_update(K, y, alpha, i, j, C)[j]
    return alpha


@mistake("pair_update")
def uphill(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """You step the wrong way. Books that define η with the opposite sign also subtract the step."""
    target = 2 * alpha[j] - lowest_point(K, y, alpha, i, j)
    return moved(y, alpha, i, j, target, pair_bounds(y, alpha, i, j, C))


@mistake("pair_update")
def step_from_the_signs(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """Your errors come from sign(f). They have to come from the scores themselves."""
    errors = error_of_the_sign(K, y, alpha, 0)
    target = alpha[j] + y[j] * (errors[i] - errors[j]) / curvature(K, i, j)
    return moved(y, alpha, i, j, target, pair_bounds(y, alpha, i, j, C))


@mistake("pair_update")
def tiny_step_skipped(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """You skip a step that is small, as some books do. Here every step is taken."""
    new = pair_update(K, y, alpha, i, j, C)
    return alpha if abs(new[j] - alpha[j]) < 1e-5 else new


@mistake("pair_update")
def tiny_step_by_one(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """After a small move of α_j you leave α_i where it was, so Σ y·α is no longer 0."""
    new = pair_update(K, y, alpha, i, j, C)
    if abs(new[j] - alpha[j]) < 1e-5:
        new[i] = alpha[i]
    return new


@mistake("best_intercept")
def mean_over_support(K: Array, y: Array, alpha: Array) -> float:
    """You average over the points with α > 0, but they need not be on their edges."""
    return -score_errors(K, y, alpha, 0)[alpha > 0].mean()


@mistake("best_intercept")
def mean_over_everything(K: Array, y: Array, alpha: Array) -> float:
    """The mean of y - f makes the squared error least. The hinge loss ignores far-off points."""
    return -score_errors(K, y, alpha, 0).mean()


@mistake("best_intercept")
def intercept_negated(K: Array, y: Array, alpha: Array) -> float:
    """Your b is for a score that subtracts it. This course adds b."""
    return -best_intercept(K, y, alpha)


@mistake("duality_gap")
def objective_subtracted(K: Array, y: Array, alpha: Array, b: float, C: float) -> float:
    """You subtract the objective that the dual minimises. D is its negative."""
    return duality_gap(K, y, alpha, b, C) + 2 * alpha.sum() - (y * alpha) @ K @ (y * alpha)


@mistake("duality_gap")
def halves_cancelled(K: Array, y: Array, alpha: Array, b: float, C: float) -> float:
    """Your two ½ αᵀQα cancel. D has a minus before its one, so in P - D they add up."""
    return duality_gap(K, y, alpha, b, C) - (y * alpha) @ K @ (y * alpha)


@mistake("duality_gap")
def no_c(K: Array, y: Array, alpha: Array, b: float, C: float) -> float:
    """C is not used. It multiplies the total hinge loss."""
    return duality_gap(K, y, alpha, b, 1)


@mistake("duality_gap")
def mean_loss(K: Array, y: Array, alpha: Array, b: float, C: float) -> float:
    """You average the hinge losses. The primal cost adds them up."""
    return duality_gap(K, y, alpha, b, C / len(y))


@mistake("fit_smo")
def one_sweep(K: Array, y: Array, C: float, tol: float) -> Model:
    """You visit each pair once. Later steps change what is best for earlier pairs, so repeat."""
    return swept(K, y, C, pair_update, 1)


@mistake("fit_smo")
def trained_on_the_signs(K: Array, y: Array, C: float, tol: float) -> Model:
    """Your errors come from sign(f), so training stops caring once the labels are right."""
    return swept(K, y, C, step_from_the_signs, 10)


@mistake("fit_smo")
def b_left_at_zero(K: Array, y: Array, C: float, tol: float) -> Model:
    """You return b = 0. The pair updates do not need b, but the model does."""
    return fit_smo(K, y, C, tol)[0], 0


@mistake("fit_smo")
def labels_included(K: Array, y: Array, C: float, tol: float) -> Model:
    """You return y·α, as scikit-learn's dual_coef_ does. Return α itself."""
    alpha, b = fit_smo(K, y, C, tol)
    return y * alpha, b
