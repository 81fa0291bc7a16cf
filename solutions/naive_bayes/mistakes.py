import numpy as np

from grader import mistake

from .solution import (
    bernoulli_log_joint,
    fit_naive_bayes,
    gaussian_log_joint,
    naive_bayes_posteriors,
)

Model = tuple[np.ndarray, np.ndarray]


def tallies(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A column of the classes' sizes, and how often each class has each feature."""
    members = np.eye(y.max() + 1)[y].T
    return members.sum(axis=1, keepdims=True), members @ X


def shares(joints: np.ndarray) -> np.ndarray:
    return joints / joints.sum(axis=-1, keepdims=True)


@mistake("bayes_rule")
def joints_only(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """These are the joint probabilities. Posteriors add up to 1."""
    return priors * likelihoods


@mistake("bayes_rule")
def priors_ignored(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """You compare the likelihoods alone, as if every class were equally common."""
    return shares(likelihoods)


@mistake("bayes_rule")
def unweighted_evidence(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """You divide by the sum of the likelihoods. The priors belong in that sum too."""
    return priors * likelihoods / likelihoods.sum()


@mistake("bayes_rule")
def guarded_division(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """Tiny likelihoods are swamped by your guard against dividing by 0. Their sum is never 0."""
    return priors * likelihoods / (priors @ likelihoods + 1e-15)


@mistake("fit_naive_bayes")
def not_smoothed(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """`smoothing` is never used, so a feature that a class has not shown rules that class out."""
    return fit_naive_bayes(X, y, 0)


@mistake("fit_naive_bayes")
def always_add_one(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """You always smooth by 1, whatever `smoothing` is."""
    return fit_naive_bayes(X, y, 1)


@mistake("fit_naive_bayes")
def one_outcome_smoothed(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """You add imaginary examples that have the feature, but none that lack it."""
    sizes, counts = tallies(X, y)
    return sizes.ravel() / len(y), (counts + smoothing) / (sizes + smoothing)


@mistake("fit_naive_bayes")
def smoothed_by_features(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """Your denominator grows with the number of features. Each feature has just two outcomes."""
    sizes, counts = tallies(X, y)
    return sizes.ravel() / len(y), (counts + smoothing) / (sizes + X.shape[1] * smoothing)


@mistake("fit_naive_bayes")
def multinomial(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """This is the multinomial model, whose rows add up to 1. Here each feature is its own coin."""
    sizes, counts = tallies(X, y)
    return sizes.ravel() / len(y), shares(counts + smoothing)


@mistake("fit_naive_bayes")
def share_of_everything(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """You divide the counts by all the examples. Given the class, only its own examples count."""
    sizes, counts = tallies(X, y)
    return sizes.ravel() / len(y), (counts + smoothing) / (len(y) + 2 * smoothing)


@mistake("fit_naive_bayes")
def priors_smoothed(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """You smooth the priors too. Here they are plain shares."""
    return shares(np.bincount(y) + smoothing), fit_naive_bayes(X, y, smoothing)[1]


@mistake("fit_naive_bayes")
def wrapper_counted(X: np.ndarray, y: np.ndarray, smoothing: float) -> Model:
    """Every prior is 1/m. Do you take `len` of a list or tuple that holds just one array?"""
    return np.full(y.max() + 1, 1 / len(y)), fit_naive_bayes(X, y, smoothing)[1]


@mistake("bernoulli_log_joint")
def absence_ignored(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """You skip the features that are 0. That a feature is absent is evidence too."""
    return np.log(priors) + X @ np.log(probabilities).T


@mistake("bernoulli_log_joint")
def likelihood_only(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """This is the log likelihood. The joint also holds the class's prior."""
    return bernoulli_log_joint(X, np.ones(len(priors)), probabilities)


@mistake("bernoulli_log_joint")
def prior_not_logged(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """You add the prior itself to a sum of logs. Every factor has to become a log."""
    return priors + likelihood_only(X, priors, probabilities)


@mistake("bernoulli_log_joint")
def product_then_log(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Your formula is right, but a long product rounds to 0 before you take its log."""
    factors = np.where(X[:, np.newaxis] == 1, probabilities, 1 - probabilities)
    return np.log(priors * factors.prod(axis=2))


@mistake("naive_bayes_posteriors")
def not_normalised(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """These are the joint probabilities. Each row of posteriors adds up to 1."""
    return np.exp(bernoulli_log_joint(X, priors, probabilities))


@mistake("naive_bayes_posteriors")
def shares_of_logs(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """You take shares of the logs, which favours the least likely class. Undo the logs first."""
    return shares(bernoulli_log_joint(X, priors, probabilities))


@mistake("naive_bayes_posteriors")
def evidence_factorised(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """You treat P(x) as a product over features. They are independent only within a class."""
    evidence = bernoulli_log_joint(X, np.ones(1), (priors @ probabilities)[np.newaxis])
    return np.exp(bernoulli_log_joint(X, priors, probabilities) - evidence)


@mistake("naive_bayes_posteriors")
def equal_priors(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """The priors are missing, as if every class were equally common."""
    return naive_bayes_posteriors(X, np.ones(len(priors)), probabilities)


@mistake("naive_bayes_posteriors")
def no_shift(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Your formula is right, but with many features every joint rounds to 0, and 0 / 0 is NaN."""
    return shares(not_normalised(X, priors, probabilities))


@mistake("naive_bayes_posteriors")
def one_shift_for_all(X: np.ndarray, priors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """You shift every row by the same amount, so a much less likely row still rounds to 0."""
    logs = bernoulli_log_joint(X, priors, probabilities)
    return shares(np.exp(logs - logs.max()))


@mistake("gaussian_log_joint")
def variance_as_deviation(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """You use the variance as the standard deviation σ. It is already σ²."""
    return gaussian_log_joint(X, priors, means, variances**2)


@mistake("gaussian_log_joint")
def height_dropped(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """You keep only the exponent. A wider bell is also lower, so the other factor matters."""
    return np.log(priors) - np.sum((X[:, np.newaxis] - means) ** 2 / variances, axis=2) / 2


@mistake("gaussian_log_joint")
def root_dropped(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """The square root over 2πv is lost. In logs, a root becomes a factor."""
    return height_dropped(X, priors, means, variances) - np.log(2 * np.pi * variances).sum(axis=1)


@mistake("gaussian_log_joint")
def density_only(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """This is the log likelihood. The joint also holds the class's prior."""
    return gaussian_log_joint(X, np.ones(len(priors)), means, variances)


@mistake("gaussian_log_joint")
def density_then_log(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """Your formula is right, but far from the mean the density rounds to 0 before its log."""
    return np.log(np.exp(gaussian_log_joint(X, priors, means, variances)))
