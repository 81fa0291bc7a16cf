import numpy as np

from grader import mistake


@mistake("squared_loss")
def no_half(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Every loss is twice too large. The ½ is there to cancel the 2 in the derivative."""
    return (y - scores) ** 2


@mistake("squared_loss")
def not_squared(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """This is half the size of the error. The loss should grow with its square."""
    return np.abs(y - scores) / 2


@mistake("squared_loss")
def half_inside(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The ½ was squared along with the error. It belongs outside the square."""
    return ((y - scores) / 2) ** 2


@mistake("squared_loss")
def already_summed(y: np.ndarray, scores: np.ndarray) -> float:
    """You added the losses up. Return one for each example."""
    return np.sum((y - scores) ** 2) / 2


@mistake("logistic_loss")
def label_ignored(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The label is not used, so a high score looks good even when y is -1."""
    return np.logaddexp(0, -scores)


@mistake("logistic_loss")
def sign_flipped(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The exponent has the wrong sign: your loss is large when the prediction is right."""
    return np.logaddexp(0, y * scores)


@mistake("logistic_loss")
def base_two(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """This logarithm has base 2. The course uses the natural one."""
    return np.logaddexp(0, -y * scores) / np.log(2)


@mistake("logistic_loss")
def overflows(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The formula is right, but the power overflows before the logarithm can undo it."""
    return np.log(1 + np.exp(-y * scores))


@mistake("cross_entropy")
def only_class_one(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """Examples of class 0 cost nothing here. The formula has a term for each class."""
    return -y * np.log(p)


@mistake("cross_entropy")
def always_class_one(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """You treat p as the probability of the true class. It is the probability of class 1."""
    return -np.log(p)


@mistake("cross_entropy")
def no_minus(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """This is the log-likelihood, which is never positive. A loss is never negative."""
    return y * np.log(p) + (1 - y) * np.log(1 - p)


@mistake("cross_entropy")
def classes_swapped(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """p and 1 - p have changed places, so a good prediction costs more than a bad one."""
    return -(y * np.log(1 - p) + (1 - y) * np.log(p))


@mistake("cross_entropy")
def log_of_zero(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """The term that the label switches off still takes ln 0, and 0 times infinity is NaN."""
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("cross_entropy")
def guard_too_large(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """What you add inside the logarithms is too large: it changes the loss of a small p."""
    return -(y * np.log(p + 1e-5) + (1 - y) * np.log(1 - p + 1e-5))


@mistake("cross_entropy_from_scores")
def labels_not_converted(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The logistic loss needs labels -1 and +1. A label of 0 wipes out the score."""
    return np.logaddexp(0, -y * scores)


@mistake("cross_entropy_from_scores")
def score_as_probability(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """You use the score as if it were a probability. A score can be any number."""
    return -np.log(np.where(y == 1, scores, 1 - scores))


@mistake("cross_entropy_from_scores")
def through_the_probability(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Right for small scores. For huge ones p rounds to 0 or 1, or a power overflows."""
    p = 1 / (1 + np.exp(-scores))
    return -np.log(np.where(y == 1, p, 1 - p))


@mistake("cross_entropy_from_scores")
def labels_reversed(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The classes have changed places. A high score should be cheap when y is 1."""
    return np.logaddexp(0, (2 * y - 1) * scores)


def losses_of(y: np.ndarray, scores: np.ndarray, loss: str) -> np.ndarray:
    return {
        "squared": (y - scores) ** 2 / 2,
        "logistic": np.logaddexp(0, -y * scores),
        "hinge": np.maximum(0, 1 - y * scores),
        "cross_entropy": np.logaddexp(0, (1 - 2 * y) * scores),
    }[loss]


@mistake("total_cost")
def averaged(X: np.ndarray, y: np.ndarray, theta: np.ndarray, loss: str) -> float:
    """This is the mean loss, as many libraries report it. The cost here is the sum."""
    return losses_of(y, X @ theta, loss).mean()


@mistake("total_cost")
def not_added_up(X: np.ndarray, y: np.ndarray, theta: np.ndarray, loss: str) -> np.ndarray:
    """These are the separate losses. The cost is one number for the whole data set."""
    return losses_of(y, X @ theta, loss)


@mistake("total_cost")
def hinge_goes_negative(X: np.ndarray, y: np.ndarray, theta: np.ndarray, loss: str) -> float:
    """Your hinge loss goes below 0, so examples far on the right side earn a reward."""
    scores = X @ theta
    return np.sum(1 - y * scores if loss == "hinge" else losses_of(y, scores, loss))


@mistake("total_cost")
def entropy_of_raw_scores(X: np.ndarray, y: np.ndarray, theta: np.ndarray, loss: str) -> float:
    """For cross-entropy you pass scores where probabilities are expected."""
    if loss == "cross_entropy":
        return np.sum(score_as_probability(y, X @ theta))
    return np.sum(losses_of(y, X @ theta, loss))
