import numpy as np

from grader import mistake

from .solution import hinge_loss


@mistake("hinge_loss")
def label_ignored(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """You treat every label as +1. For a label of -1, a negative score is the good one."""
    return np.maximum(0, 1 - scores)


@mistake("hinge_loss")
def negative_loss(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A point beyond its edge gets a negative loss. It pays nothing, and earns nothing either."""
    return 1 - y * scores


@mistake("hinge_loss")
def no_margin(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """You charge from the boundary on. A point starts to pay as soon as it enters the margin."""
    return np.maximum(0, -y * scores)


@mistake("hinge_loss")
def sides_swapped(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A sign is flipped: the more safely a point is classified, the more you charge it."""
    return np.maximum(0, 1 + y * scores)


@mistake("hinge_loss")
def squared_hinge(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """This is the squared hinge loss. The plain one grows in a straight line."""
    return hinge_loss(y, scores) ** 2


@mistake("hinge_loss")
def averaged(y: np.ndarray, scores: np.ndarray) -> float:
    """This is the average loss. Return one loss for each point."""
    return hinge_loss(y, scores).mean()


@mistake("hinge_loss")
def added_up(y: np.ndarray, scores: np.ndarray) -> float:
    """This is the total loss. Return one loss for each point."""
    return hinge_loss(y, scores).sum()


@mistake("hinge_loss")
def largest_only(y: np.ndarray, scores: np.ndarray) -> float:
    """This is the largest loss. `np.max` searches one array; it does not compare entry by entry."""
    return np.max(1 - y * scores, 0)


@mistake("hinge_loss")
def type_from_the_first(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Fractions are cut off. `np.vectorize` takes its type from the first result, here an int 0."""
    return np.vectorize(lambda label, score: max(0, 1 - label * score))(y, scores)


@mistake("soft_margin_objective")
def mean_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """You average the losses. Here they are added up."""
    return w @ w / 2 + C * hinge_loss(y, X @ w + b).mean()


@mistake("soft_margin_objective")
def missing_brackets(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """The label multiplies w·x but not b. It has to multiply the whole score."""
    return w @ w / 2 + C * np.maximum(0, 1 - (y * (X @ w) + b)).sum()


@mistake("soft_margin_objective")
def label_on_b_only(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """The label multiplies only b. It has to multiply the whole score."""
    return w @ w / 2 + C * np.maximum(0, 1 - (X @ w + b * y)).sum()


@mistake("soft_margin_objective")
def first_point_only(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """Only the first point's loss is counted. Check what your loop takes as the number of rows."""
    return w @ w / 2 + C * hinge_loss(y, X @ w + b)[0]


@mistake("soft_margin_objective")
def no_half(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """The factor ½ is missing from the first term."""
    return w @ w + C * hinge_loss(y, X @ w + b).sum()


@mistake("soft_margin_objective")
def norm_not_squared(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """The first term uses the length of w, where it needs the square of the length."""
    return np.sqrt(w @ w) / 2 + C * hinge_loss(y, X @ w + b).sum()


@mistake("soft_margin_objective")
def intercept_penalised(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """You count b in the first term. It moves the margin without narrowing it, so it is free."""
    return (w @ w + b**2) / 2 + C * hinge_loss(y, X @ w + b).sum()


@mistake("soft_margin_objective")
def no_price(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """C is never used. It is the price of each unit of loss."""
    return w @ w / 2 + hinge_loss(y, X @ w + b).sum()


@mistake("soft_margin_objective")
def minus_b(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """Your scores subtract b. Some books do, but this course adds it."""
    return w @ w / 2 + C * hinge_loss(y, X @ w - b).sum()


@mistake("soft_margin_objective")
def losses_cut_to_whole(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """The losses lose their fractions. `np.vectorize` makes them all ints if the first is one."""
    return w @ w / 2 + C * type_from_the_first(y, X @ w + b).sum()
