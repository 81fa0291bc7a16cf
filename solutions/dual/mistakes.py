import numpy as np

from grader import mistake

from .solution import dual_objective, kernel_decision_values, primal_gradient, weights_from_dual

Array = np.ndarray
Line = tuple[np.ndarray, float]


@mistake("primal_gradient")
def norm_for_w(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """You take the gradient of ½‖w‖² to be the number ‖w‖. It has an entry for each weight."""
    by_w, by_b = primal_gradient(X, y, w, b, C)
    return by_w - w + np.linalg.norm(w), by_b


@mistake("primal_gradient")
def mean_gradient(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """You average over the points, but the objective adds their losses up."""
    return primal_gradient(X, y, w, b, C / len(y))


@mistake("primal_gradient")
def intercept_penalised(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """You treat b as one more weight in ½‖w‖². It appears in the hinge losses only."""
    by_w, by_b = primal_gradient(X, y, w, b, C)
    return by_w, by_b + b


@mistake("primal_gradient")
def misclassified_only(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """You count only misclassified points. A point inside the margin has a loss too."""
    wrong = y * (X @ w + b) < 0
    return primal_gradient(X[wrong], y[wrong], w, b, C)


@mistake("primal_gradient")
def every_point_counts(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """You count every point. Beyond its edge, a point's loss stays 0 when w and b move a little."""
    return w - C * y @ X, -C * y.sum()


@mistake("primal_gradient")
def loss_slope_flipped(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """The losses' part has the wrong sign: a loss falls as y·f(x) rises."""
    return primal_gradient(X, y, w, b, -C)


@mistake("primal_gradient")
def w_changed_on_the_way(X: Array, y: Array, w: Array, b: float, C: float) -> Line:
    """w changes during your loop. `by_w = w` makes no copy, so `-=` changes both names' array."""
    by_w, by_b = w, 0.0
    for x, label in zip(X, y, strict=True):
        if label * (w @ x + b) < 1:
            by_w -= C * label * x
            by_b -= C * label
    return by_w, by_b


@mistake("dual_matrix")
def one_label(K: Array, y: Array) -> Array:
    """Each entry is multiplied by one label only. It needs its row's and its column's."""
    return y * K


@mistake("dual_matrix")
def label_squared(K: Array, y: Array) -> Array:
    """This is K unchanged. `y * y` and `y.T * y` pair each label with itself, which gives 1."""
    return y * y * K


@mistake("dual_matrix")
def inner_product_of_labels(K: Array, y: Array) -> Array:
    """`y @ y.T` is one number when y has one axis. You need a product for every pair."""
    return (y @ y.T) * K


@mistake("dual_matrix")
def matrix_product(K: Array, y: Array) -> Array:
    """You take a matrix product with K. Each entry of Q comes from one entry of K."""
    return np.outer(y, y) @ K


@mistake("dual_objective")
def maximising_form(K: Array, y: Array, alpha: Array) -> float:
    """This is the form that some books maximise. Here the dual is minimised: flip the sign."""
    return -dual_objective(K, y, alpha)


@mistake("dual_objective")
def no_half(K: Array, y: Array, alpha: Array) -> float:
    """The ½ before αᵀQα is missing."""
    return (y * alpha) @ K @ (y * alpha) - alpha.sum()


@mistake("dual_objective")
def k_for_q(K: Array, y: Array, alpha: Array) -> float:
    """You use K in place of Q, so the labels play no part."""
    return alpha @ K @ alpha / 2 - alpha.sum()


@mistake("dual_objective")
def signed_sum(K: Array, y: Array, alpha: Array) -> float:
    """You subtract Σ y·α, which belongs to the constraint. The objective subtracts plain Σ α."""
    return (y * alpha) @ K @ (y * alpha) / 2 - y @ alpha


@mistake("is_dual_feasible")
def exact_balance(y: Array, alpha: Array, C: float) -> bool:
    """You compare floats exactly, so a rounding error makes a feasible alpha fail."""
    return bool((y * alpha).sum() == 0 and alpha.min() >= 0 and alpha.max() <= C)


@mistake("is_dual_feasible")
def balance_too_strict(y: Array, alpha: Array, C: float) -> bool:
    """You refuse a sum that misses 0 by less than 1e-6. By default np.isclose allows only 1e-8."""
    return bool(np.isclose(y @ alpha, 0) and alpha.min() >= -1e-6 and alpha.max() <= C + 1e-6)


@mistake("is_dual_feasible")
def bounds_exact(y: Array, alpha: Array, C: float) -> bool:
    """You allow for rounding in the sum only. An α may miss 0 or C by as much."""
    return bool(abs(y @ alpha) <= 1e-6 and alpha.min() >= 0 and alpha.max() <= C)


@mistake("is_dual_feasible")
def bounds_only(y: Array, alpha: Array, C: float) -> bool:
    """You test each α by itself. There is also a constraint that ties the two classes together."""
    return bool(alpha.min() >= -1e-6 and alpha.max() <= C + 1e-6)


@mistake("is_dual_feasible")
def no_upper_bound(y: Array, alpha: Array, C: float) -> bool:
    """C is not used. Only a hard margin lets α grow without limit."""
    return bool(abs(y @ alpha) <= 1e-6 and alpha.min() >= -1e-6)


@mistake("is_dual_feasible")
def negative_allowed(y: Array, alpha: Array, C: float) -> bool:
    """You accept a negative α. It is y·α that has a sign; α itself never does."""
    return bool(abs(y @ alpha) <= 1e-6 and alpha.max() <= C + 1e-6)


@mistake("is_dual_feasible")
def balance_one_way(y: Array, alpha: Array, C: float) -> bool:
    """You accept any Σ y·α below 0. The sum has to be near 0 from both sides."""
    return bool(y @ alpha <= 1e-6 and alpha.min() >= -1e-6 and alpha.max() <= C + 1e-6)


@mistake("weights_from_dual")
def b_from_all_support(X: Array, y: Array, alpha: Array, C: float) -> Line:
    """You average b over all support vectors, but one with α = C need not be on its edge."""
    w = (y * alpha) @ X
    return w, np.mean((y - X @ w)[alpha > 0])


@mistake("weights_from_dual")
def b_from_first_support(X: Array, y: Array, alpha: Array, C: float) -> Line:
    """You take b from the first support vector, but one with α = C need not be on its edge."""
    w = (y * alpha) @ X
    return w, (y - X @ w)[alpha > 0][0]


@mistake("weights_from_dual")
def b_from_every_point(X: Array, y: Array, alpha: Array, C: float) -> Line:
    """You average b over all the points, but only those on an edge score exactly their label."""
    w = (y * alpha) @ X
    return w, np.mean(y - X @ w)


@mistake("weights_from_dual")
def b_midway(X: Array, y: Array, alpha: Array, C: float) -> Line:
    """You put the boundary midway between the classes. That works for a hard margin only."""
    w = (y * alpha) @ X
    return w, -((X[y < 0] @ w).max() + (X[y > 0] @ w).min()) / 2


@mistake("weights_from_dual")
def b_negated(X: Array, y: Array, alpha: Array, C: float) -> Line:
    """Your b is for the score w·x - b. This course adds b."""
    w, b = weights_from_dual(X, y, alpha, C)
    return w, -b


@mistake("weights_from_dual")
def w_without_labels(X: Array, y: Array, alpha: Array, C: float) -> Line:
    """The labels are missing from w. alpha has no sign, so both classes pull the same way."""
    w = alpha @ X
    return w, np.mean((y - X @ w)[(alpha > 0) & (alpha < C)])


@mistake("kernel_decision_values")
def linear_w(X: Array, y: Array, alpha: Array, b: float, Z: Array, gamma: float) -> Array:
    """You score with w = Σ y·α·x. That shortcut exists for the linear kernel only."""
    return Z @ ((y * alpha) @ X) + b


@mistake("kernel_decision_values")
def kernel_of_w(X: Array, y: Array, alpha: Array, b: float, Z: Array, gamma: float) -> Array:
    """You add the points up into a w first. The kernel has to be applied to each point."""
    return np.exp(-gamma * ((Z - (y * alpha) @ X) ** 2).sum(axis=1)) + b


@mistake("kernel_decision_values")
def no_labels(X: Array, y: Array, alpha: Array, b: float, Z: Array, gamma: float) -> Array:
    """The labels are missing. Unlike scikit-learn's `dual_coef_`, alpha does not include them."""
    return kernel_decision_values(X, np.abs(y), alpha, b, Z, gamma)


@mistake("kernel_decision_values")
def no_b(X: Array, y: Array, alpha: Array, b: float, Z: Array, gamma: float) -> Array:
    """The intercept b is missing."""
    return kernel_decision_values(X, y, alpha, 0, Z, gamma)


@mistake("kernel_decision_values")
def plain_distance(X: Array, y: Array, alpha: Array, b: float, Z: Array, gamma: float) -> Array:
    """Your kernel uses the distance. The RBF kernel uses its square."""
    return np.exp(-gamma * np.linalg.norm(Z[:, None] - X, axis=2)) @ (y * alpha) + b
