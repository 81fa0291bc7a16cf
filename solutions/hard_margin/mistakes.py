import itertools

import numpy as np

from grader import mistake

from .solution import _fitted_svc as svc
from .solution import fit_hard_margin, margin_widths_by_c, refit_on_support

Line = tuple[np.ndarray, float]
Scores = tuple[np.ndarray, np.ndarray]


def widest_along(direction: np.ndarray, X: np.ndarray, y: np.ndarray) -> Line:
    low, high = (X[y < 0] @ direction).max(), (X[y > 0] @ direction).min()
    return 2 * direction / (high - low), -(high + low) / (high - low)


@mistake("fit_hard_margin")
def default_c(X: np.ndarray, y: np.ndarray) -> Line:
    """This is the soft margin of the default C = 1, which lets points into a narrow margin."""
    model = svc(X, y, kernel="linear")
    return model.coef_[0], model.intercept_[0]


@mistake("fit_hard_margin")
def b_negated(X: np.ndarray, y: np.ndarray) -> Line:
    """Your b is for the score w·x - b. This course adds b, as scikit-learn does."""
    w, b = fit_hard_margin(X, y)
    return w, -b


@mistake("fit_hard_margin")
def features_scaled(X: np.ndarray, y: np.ndarray) -> Line:
    """Your w and b are for standardised features. Fit to X as it is given."""
    return fit_hard_margin((X - X.mean(axis=0)) / X.std(axis=0), y)


@mistake("fit_hard_margin")
def equal_weights_only(X: np.ndarray, y: np.ndarray) -> Line:
    """You try only weights of equal size. That suits the six points, but w can point any way."""
    signs = np.array(list(itertools.product([1.0, -1.0], repeat=X.shape[1])))
    gaps = (X[y > 0] @ signs.T).min(axis=0) - (X[y < 0] @ signs.T).max(axis=0)
    return widest_along(signs[gaps.argmax()], X, y)


@mistake("fit_hard_margin")
def between_the_means(X: np.ndarray, y: np.ndarray) -> Line:
    """Your w joins the two class means. The widest margin depends on the nearest points only."""
    return widest_along(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0), X, y)


@mistake("support_vector_rows")
def edges_only(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """These are only the points on the edges. Those that fall short of their edge count too."""
    scores = svc(X, y, kernel="linear", C=C).decision_function(X)
    return np.flatnonzero(np.abs(y * scores - 1) < 0.01)


@mistake("support_vector_rows")
def with_a_loss_only(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """These are only the points with a hinge loss. One on an edge has none, yet can have α > 0."""
    scores = svc(X, y, kernel="linear", C=C).decision_function(X)
    return np.flatnonzero(y * scores < 0.99)


@mistake("support_vector_rows")
def between_the_edges_only(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """These are the points with |f(x)| ≤ 1. One that is past the other class's edge counts too."""
    scores = svc(X, y, kernel="linear", C=C).decision_function(X)
    return np.flatnonzero(np.abs(scores) < 1.01)


@mistake("support_vector_rows")
def points_not_rows(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """These are the support vectors' coordinates. Return their row numbers in X."""
    return svc(X, y, kernel="linear", C=C).support_vectors_


@mistake("support_vector_rows")
def default_kernel(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """These belong to an RBF model. SVC is not linear unless you ask for that."""
    return svc(X, y, C=C).support_


@mistake("support_vector_rows")
def always_hard(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """You use a large C of your own. The support vectors depend on the C that is passed in."""
    return svc(X, y, kernel="linear", C=1000).support_


@mistake("support_vector_rows")
def edge_compared_exactly(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """You test y·f(x) ≤ 1 exactly. The solver can leave a point on its edge at 1.0001."""
    return np.flatnonzero(y * svc(X, y, kernel="linear", C=C).decision_function(X) <= 1)


@mistake("margin_widths_by_c")
def one_side(X: np.ndarray, y: np.ndarray, Cs: np.ndarray) -> np.ndarray:
    """These are the distances to one edge. The margin spans both."""
    return margin_widths_by_c(X, y, Cs) / 2


@mistake("margin_widths_by_c")
def c_not_passed(X: np.ndarray, y: np.ndarray, Cs: np.ndarray) -> np.ndarray:
    """Every width is that of the default C = 1. Each C needs a fit of its own."""
    return margin_widths_by_c(X, y, np.ones(len(Cs)))


@mistake("margin_widths_by_c")
def c_inverted(X: np.ndarray, y: np.ndarray, Cs: np.ndarray) -> np.ndarray:
    """You fit with 1/C. SVC's C is already the charge on the hinge losses."""
    return margin_widths_by_c(X, y, 1 / Cs)


@mistake("margin_widths_by_c")
def norm_squared(X: np.ndarray, y: np.ndarray, Cs: np.ndarray) -> np.ndarray:
    """You divide by w·w, which is the square of w's length."""
    return margin_widths_by_c(X, y, Cs) ** 2 / 2


@mistake("refit_on_support")
def same_kernel_twice(
    X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float, gamma: float | str
) -> Scores:
    """Your scores never move. The second model must see fewer rows, and get gamma as given."""
    before, _after = refit_on_support(X, y, Z, C, gamma)
    return before, before


@mistake("refit_on_support")
def labels_not_scores(
    X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float, gamma: float | str
) -> Scores:
    """These are predicted labels, which hide small changes. Return the scores f(z)."""
    before, after = refit_on_support(X, y, Z, C, gamma)
    return np.sign(before), np.sign(after)


@mistake("refit_on_support")
def one_model_refitted(
    X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float, gamma: float | str
) -> Scores:
    """Both results come from the second fit. Fitting a model again overwrites what it learnt."""
    _before, after = refit_on_support(X, y, Z, C, gamma)
    return after, after


@mistake("refit_on_support")
def second_with_defaults(
    X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float, gamma: float | str
) -> Scores:
    """Your second model has SVC's default C and gamma. It needs the same ones as the first."""
    first = svc(X, y, C=C, gamma=gamma)
    kept = first.support_
    return first.decision_function(Z), svc(X[kept], y[kept]).decision_function(Z)


@mistake("refit_on_support")
def predicted_labels_kept(
    X: np.ndarray, y: np.ndarray, Z: np.ndarray, C: float, gamma: float | str
) -> Scores:
    """You refit on predicted labels, not the true ones. A support vector can be misclassified."""
    first = svc(X, y, C=C, gamma=gamma)
    kept = first.support_vectors_
    second = svc(kept, first.predict(kept), C=C, gamma=gamma)
    return first.decision_function(Z), second.decision_function(Z)
