"""One-hot products, np.cov, Cholesky, Bayes' rule on log densities, and arguments changed."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.stats import multivariate_normal


def class_prior(y):
    return np.bincount(y)[1:] / y.size


def class_means(X, y):
    return np.linalg.lstsq(np.eye(2)[y], X)[0]


def shared_covariance(X, y):
    for label in (0, 1):
        X[y == label] -= X[y == label].mean(axis=0)
    return np.cov(X, rowvar=False, bias=True)


def gda_boundary(phi, means, covariance):
    slopes = cho_solve(cho_factor(covariance), means.T).T
    offsets = np.log([1 - phi, phi]) - np.sum(slopes * means, axis=1) / 2
    return np.diff(np.column_stack([offsets, slopes]), axis=0).T


def gda_posterior(X, phi, means, covariance):
    zero = np.log1p(-phi) + multivariate_normal(means[0], covariance).logpdf(X)
    one = np.log(phi) + multivariate_normal(means[1], covariance).logpdf(X)
    return np.exp(one - np.logaddexp(zero, one))
