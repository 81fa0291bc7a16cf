import numpy as np

from grader import mistake


@mistake("decision_values")
def minus_b(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You subtract b. Some books do, but this course adds it."""
    return X @ w - b


@mistake("decision_values")
def no_b(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """The intercept b is missing, so your boundary always passes through the origin."""
    return X @ w


@mistake("decision_values")
def not_summed(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """`*` multiplies entry by entry. A dot product also adds up each row's products."""
    return X * w + b


@mistake("decision_values")
def only_the_sign(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """These are the predicted labels. Return the scores, before any sign is taken."""
    return np.sign(X @ w + b)


@mistake("distance_to_boundary")
def signed_distance(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Points on the negative side get a negative distance. A distance has no sign."""
    return (X @ w + b) / np.linalg.norm(w)


@mistake("distance_to_boundary")
def score_as_distance(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """This is the size of the score. It doubles when w and b double, and a distance does not."""
    return np.abs(X @ w + b)


@mistake("distance_to_boundary")
def over_squared_norm(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You divide by w·w, which is the square of w's length."""
    return np.abs(X @ w + b) / (w @ w)


@mistake("distance_to_boundary")
def distance_with_minus_b(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You measure to the boundary w·x - b = 0. This course adds b."""
    return np.abs(X @ w - b) / np.linalg.norm(w)


@mistake("margin_width")
def half_width(w: np.ndarray) -> float:
    """This is the distance to one edge. The margin spans both."""
    return float(1 / np.linalg.norm(w))


@mistake("margin_width")
def squared_norm(w: np.ndarray) -> float:
    """You divide by w·w, which is the square of w's length."""
    return float(2 / (w @ w))


@mistake("margin_width")
def norm_itself(w: np.ndarray) -> float:
    """This is the length of w. The longer w is, the narrower the margin."""
    return float(np.linalg.norm(w))


@mistake("margin_width")
def sum_of_sizes(w: np.ndarray) -> float:
    """You add up the sizes of the weights. ‖w‖ is the straight-line length, by Pythagoras."""
    return float(2 / np.abs(w).sum())
