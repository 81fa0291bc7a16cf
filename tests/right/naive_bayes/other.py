"""scipy's distributions, the linear form of the log joint, and arguments changed in place."""

import numpy as np
from scipy.special import logit, logsumexp
from scipy.stats import norm


def bayes_rule(priors, likelihoods):
    likelihoods /= priors @ likelihoods
    return (priors * likelihoods).reshape(-1, 1)


def fit_naive_bayes(X, y, smoothing):
    members = (np.unique(y)[:, None] == y).astype(float)
    ones, zeros = members @ X + smoothing, members @ (1 - X) + smoothing
    return members.mean(axis=1, keepdims=True), ones / (ones + zeros)


def bernoulli_log_joint(X, priors, probabilities):
    return X @ logit(probabilities).T + np.log1p(-probabilities).sum(axis=1) + np.log(priors)


def naive_bayes_posteriors(X, priors, probabilities):
    logs = bernoulli_log_joint(X, priors, probabilities)
    return np.exp(logs - logsumexp(logs, axis=1, keepdims=True))


def gaussian_log_joint(X, priors, means, variances):
    classes = zip(priors, means, np.sqrt(variances), strict=True)
    return np.column_stack([np.log(p) + norm(m, s).logpdf(X).sum(axis=1) for p, m, s in classes])
