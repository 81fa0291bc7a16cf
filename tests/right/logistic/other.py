"""Clipped scores, float32, log-odds, pairwise differences, and arguments changed in place."""

import numpy as np


def sigmoid(z):
    np.clip(z, -30, 30, out=z)
    return (1 + np.tanh(z.astype(np.float32) / 2)).reshape(-1, 1) / 2


def logistic_probabilities(X, theta):
    return softmax_probabilities(X, np.array([0 * theta, theta]))


def logistic_labels(X, theta, threshold):
    return X @ theta >= np.log(threshold / (1 - threshold))


def softmax(scores):
    scores = scores.astype(np.float32)
    return 1 / np.exp(scores[:, None, :] - scores[:, :, None]).sum(axis=2)


def softmax_probabilities(X, Theta):
    Theta -= Theta[0].copy()
    return softmax(np.einsum("in,kn->ik", X, Theta)).view(np.matrix)


def logistic_from_softmax(Theta):
    return np.diff(Theta, axis=0)
