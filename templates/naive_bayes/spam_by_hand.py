from typing import Any

import numpy as np

from grader import mistake, number, vector

# With 2 added, these divide into short decimals.
SIZES = [3, 6, 8, 18]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    sizes = rng.choice(SIZES, size=2, replace=False)
    counts = rng.integers(1, sizes[:, None], size=(2, 3))
    x = rng.permutation([1, 0, int(rng.integers(2))])
    # One word of the new message is unseen in one class, so that smoothing decides something.
    counts[rng.integers(2), rng.choice(np.flatnonzero(x))] = 0
    return {"sizes": sizes, "counts": counts, "x": x}


def factors(x: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    table = probabilities.reshape(2, 3)
    return np.where(x == 1, table, 1 - table)


def share_of_spam(joints: np.ndarray) -> float:
    return joints[0] / joints.sum()


@vector()
def probabilities(sizes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return ((counts + 1) / (sizes[:, None] + 2)).ravel()


@mistake(probabilities)
def not_smoothed(sizes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """These are the plain shares. Without smoothing, one unseen word rules a class out."""
    return (counts / sizes[:, None]).ravel()


@mistake(probabilities)
def one_outcome_smoothed(sizes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """You added a message that has the word, but none that lacks it."""
    return ((counts + 1) / (sizes[:, None] + 1)).ravel()


@mistake(probabilities)
def smoothed_by_words(sizes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """You added the number of words to the denominator. Each word has just two outcomes."""
    return ((counts + 1) / (sizes[:, None] + 3)).ravel()


@mistake(probabilities)
def multinomial(counts: np.ndarray) -> np.ndarray:
    """This is the multinomial model, which counts words. The Bernoulli model counts messages."""
    return ((counts + 1) / (counts + 1).sum(axis=1, keepdims=True)).ravel()


@number(places=3, points=2)
def posterior(sizes: np.ndarray, x: np.ndarray, probabilities: np.ndarray) -> float:
    return share_of_spam(sizes * factors(x, probabilities).prod(axis=1))


@mistake(posterior)
def prior_dropped(x: np.ndarray, probabilities: np.ndarray) -> float:
    """You compared the likelihoods alone, as if half of all the messages were spam."""
    return posterior(np.ones(2), x, probabilities)


@mistake(posterior)
def absence_ignored(sizes: np.ndarray, x: np.ndarray, probabilities: np.ndarray) -> float:
    """You used only the words that appear. That a word is absent is evidence too."""
    return share_of_spam(sizes * factors(x, probabilities)[:, x == 1].prod(axis=1))


@mistake(posterior)
def absent_as_present(sizes: np.ndarray, probabilities: np.ndarray) -> float:
    """For an absent word you used the probability that it appears."""
    return posterior(sizes, np.ones(3), probabilities)


@mistake(posterior)
def joint_only(sizes: np.ndarray, x: np.ndarray, probabilities: np.ndarray) -> float:
    """This is spam's joint probability. It has to be weighed against the other class's."""
    return sizes[0] / sizes.sum() * factors(x, probabilities)[0].prod()


@mistake(posterior)
def complement(sizes: np.ndarray, x: np.ndarray, probabilities: np.ndarray) -> float:
    """This is the probability that the message is normal."""
    return 1 - posterior(sizes, x, probabilities)


def steps(sizes: np.ndarray, x: np.ndarray, probabilities: np.ndarray) -> dict[str, Any]:
    terms = factors(x, probabilities)
    # The priors' common denominator cancels, and leaving it out keeps every number exact.
    weights = sizes * terms.prod(axis=1)
    return {
        "table": probabilities.reshape(2, 3),
        "terms": terms,
        "weights": [np.format_float_positional(weight, 9, trim="-") for weight in weights],
    }
