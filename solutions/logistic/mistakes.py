import numpy as np

from grader import mistake


def g(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def shares(values: np.ndarray) -> np.ndarray:
    return values / values.sum(axis=1, keepdims=True)


def powers(scores: np.ndarray) -> np.ndarray:
    return np.exp(scores - scores.max(axis=1, keepdims=True))


@mistake("sigmoid")
def minus_missing(z: np.ndarray) -> np.ndarray:
    """Your curve falls as z rises. Look at the sign in the exponent."""
    return g(-z)


@mistake("sigmoid")
def brackets_missing(z: np.ndarray) -> np.ndarray:
    """Python divides before it adds, so the whole denominator needs brackets."""
    return 1 + np.exp(-z)


@mistake("sigmoid")
def infinity_over_infinity(z: np.ndarray) -> np.ndarray:
    """Right on paper, but for a huge z both e^z overflow, and infinity over infinity is NaN."""
    return np.exp(z) / (1 + np.exp(z))


@mistake("logistic_probabilities")
def columns_swapped(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The columns have changed places. The sigmoid gives the probability of class 1."""
    return np.column_stack([g(X @ theta), g(-X @ theta)])


@mistake("logistic_probabilities")
def only_class_one(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is the column of class 1 alone. Class 0 needs one too."""
    return g(X @ theta)


@mistake("logistic_probabilities")
def classes_in_rows(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You have a row for each class. Each example should have a row."""
    return np.array([g(-X @ theta), g(X @ theta)])


@mistake("logistic_probabilities")
def no_sigmoid(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You use the score as if it were a probability. A score can be any number."""
    return np.column_stack([1 - X @ theta, X @ theta])


@mistake("logistic_labels")
def threshold_on_the_score(X: np.ndarray, theta: np.ndarray, threshold: float) -> np.ndarray:
    """You compare the score with the threshold, which is a probability."""
    return X @ theta >= threshold


@mistake("logistic_labels")
def threshold_ignored(X: np.ndarray, theta: np.ndarray, threshold: float) -> np.ndarray:
    """You always cut at a probability of ½, whatever the threshold is."""
    return X @ theta >= 0


@mistake("logistic_labels")
def tie_goes_to_zero(X: np.ndarray, theta: np.ndarray, threshold: float) -> np.ndarray:
    """A probability that equals the threshold should get the label 1."""
    return g(X @ theta) > threshold


@mistake("logistic_labels")
def signs_as_labels(X: np.ndarray, theta: np.ndarray, threshold: float) -> np.ndarray:
    """These are an SVM's labels, -1 and +1. Here the classes are 0 and 1."""
    return np.where(g(X @ theta) >= threshold, 1, -1)


@mistake("softmax")
def no_shift(scores: np.ndarray) -> np.ndarray:
    """Right on paper, but e^1000 overflows. What can be done to a row without changing it?"""
    return shares(np.exp(scores))


@mistake("softmax")
def nan_replaced(scores: np.ndarray) -> np.ndarray:
    """Replacing NaN by 0 hides the overflow, and the row no longer adds up to 1."""
    return np.nan_to_num(shares(np.exp(scores)))


@mistake("softmax")
def one_shift_for_all(scores: np.ndarray) -> np.ndarray:
    """You shift all the rows by one number, so a row far below it comes to 0 over 0."""
    return shares(np.exp(scores - scores.max()))


@mistake("softmax")
def sums_across_columns(scores: np.ndarray) -> np.ndarray:
    """Column j is divided by the sum of row j. An array of shape (m,) broadcasts as a row."""
    return powers(scores) / powers(scores).sum(axis=1)


@mistake("softmax")
def sums_across_columns_unshifted(scores: np.ndarray) -> np.ndarray:
    """Column j is divided by the sum of row j, and nothing stops e^1000 from overflowing."""
    return np.exp(scores) / np.exp(scores).sum(axis=1)


@mistake("softmax")
def down_the_columns(scores: np.ndarray) -> np.ndarray:
    """Your columns add up to 1. It is each example's row that should."""
    return shares(powers(scores.T)).T


@mistake("softmax")
def over_the_whole_array(scores: np.ndarray) -> np.ndarray:
    """Your whole array adds up to 1. Each row should, by itself."""
    return shares(powers(scores.reshape(1, -1))).reshape(scores.shape)


@mistake("softmax")
def no_exponential(scores: np.ndarray) -> np.ndarray:
    """You divide the scores themselves by their sum. A score z may be negative, unlike e^z."""
    return shares(scores)


@mistake("softmax_probabilities")
def weights_as_columns(X: np.ndarray, Theta: np.ndarray) -> np.ndarray:
    """You read a class's weights down a column of Theta. They run along a row."""
    return shares(powers(X @ Theta))


@mistake("softmax_probabilities")
def sigmoid_of_each(X: np.ndarray, Theta: np.ndarray) -> np.ndarray:
    """Each score went through its own sigmoid, so a row does not add up to 1."""
    return g(X @ Theta.T)


@mistake("softmax_probabilities")
def only_the_scores(X: np.ndarray, Theta: np.ndarray) -> np.ndarray:
    """These are the scores. They have still to become probabilities."""
    return X @ Theta.T


@mistake("softmax_probabilities")
def unshifted_again(X: np.ndarray, Theta: np.ndarray) -> np.ndarray:
    """Right for small scores, but huge ones overflow. You have a function that copes with them."""
    return shares(np.exp(X @ Theta.T))


@mistake("logistic_from_softmax")
def wrong_way_round(Theta: np.ndarray) -> np.ndarray:
    """With these weights the sigmoid gives the probability of class 0, not of class 1."""
    return Theta[0] - Theta[1]


@mistake("logistic_from_softmax")
def class_zero_dropped(Theta: np.ndarray) -> np.ndarray:
    """Class 1's own weights will do only when class 0's are all 0."""
    return Theta[1]
