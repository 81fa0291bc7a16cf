"""Float32 throughout, with running sums, and a small guard inside each logarithm."""

import numpy as np


def single(*arrays):
    return [np.asarray(array, dtype=np.float32) for array in arrays]


def bayes_rule(priors, likelihoods):
    joints = np.multiply(*single(priors, likelihoods))
    return joints / joints.sum()


def fit_naive_bayes(X, y, smoothing):
    groups = single(*[X[y == k] for k in np.unique(y)])
    rows = [(group.sum(axis=0) + smoothing) / (len(group) + 2 * smoothing) for group in groups]
    return np.float32([len(group) for group in groups]) / len(y), np.stack(rows)


def bernoulli_log_joint(X, priors, probabilities):
    X, priors, probabilities = single(X, priors, probabilities)
    factors = np.where(X[:, None] == 1, probabilities, 1 - probabilities)
    return np.log(priors) + np.log(factors + 1e-9).cumsum(axis=2)[:, :, -1]


def naive_bayes_posteriors(X, priors, probabilities):
    logs = bernoulli_log_joint(X, priors, probabilities)
    return 1 / np.exp(logs[:, None, :] - logs[:, :, None]).sum(axis=2)


def gaussian_log_joint(X, priors, means, variances):
    X, priors, means, variances = single(X, priors, means, variances)
    squares = X**2 @ (1 / variances).T - 2 * X @ (means / variances).T
    constants = np.sum(means**2 / variances + np.log(2 * np.pi * variances), axis=1)
    return np.log(priors) - (squares + constants) / 2
