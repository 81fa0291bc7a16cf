"""The textbook's formulas with an explicit inverse, in float32."""

import numpy as np


def class_prior(y):
    return y.astype(np.float32).mean()


def class_means(X, y):
    return np.stack([X.astype(np.float32)[y == label].mean(axis=0) for label in (0, 1)])


def shared_covariance(X, y):
    deviations = X.astype(np.float32) - class_means(X, y)[y]
    return sum(np.outer(d, d) for d in deviations) / len(y)


def gda_boundary(phi, means, covariance):
    (zero, one), inverse = means.astype(np.float32), np.linalg.inv(covariance.astype(np.float32))
    b = (zero @ inverse @ zero - one @ inverse @ one) / 2 + np.log(np.float32(phi / (1 - phi)))
    return np.r_[b, inverse @ (one - zero)]


def gda_posterior(X, phi, means, covariance):
    scores = np.c_[np.ones(len(X)), X].astype(np.float32) @ gda_boundary(phi, means, covariance)
    return np.exp(scores) / (1 + np.exp(scores))
