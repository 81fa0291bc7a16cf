"""The textbook's formula to the letter, in float32."""

import numpy as np


def fit_normal_equation(X, y):
    A = np.c_[np.ones(len(X)), X].astype(np.float32)
    return np.linalg.inv(A.T @ A) @ A.T @ y.astype(np.float32)


def predict_linear(X, theta):
    return np.c_[np.ones(len(X)), X].dot(theta)
