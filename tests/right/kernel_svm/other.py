"""scikit-learn's base classes, a kernel that is an object, and another grid and scaler."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler


@dataclass
class Gaussian:
    gamma: float

    def __call__(self, X, Z):
        return np.exp(-self.gamma * cdist(X, Z, "sqeuclidean"))


def make_rbf(gamma):
    return Gaussian(gamma)


def worst_pair(y, alpha, errors, C):
    signed, top = y * alpha, np.maximum(0, y * C)
    rising, falling = np.flatnonzero(signed < top - 1e-8), np.flatnonzero(signed > top - C + 1e-8)
    return rising[errors[rising].argmin()], falling[errors[falling].argmax()]


def solve_dual(K, y, C, tol):
    signed, top, errors = np.zeros(len(y)), np.maximum(0, y * C), -1.0 * y
    i, j = worst_pair(y, signed, errors, C)
    while errors[j] - errors[i] > tol:
        best = (errors[j] - errors[i]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        t = min(best, top[i] - signed[i], signed[j] - top[j] + C)
        signed[[i, j]] += t, -t
        errors = errors + t * (K[:, i] - K[:, j])
        i, j = worst_pair(y, y * signed, errors, C)
    return (y * signed)[:, None], -errors[[i, j]].mean(keepdims=True)


class KernelSVM(ClassifierMixin, BaseEstimator):
    def __init__(self, kernel, C=1.0, tol=0.001):
        self.kernel, self.C, self.tol = kernel, C, tol

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        signs = 2.0 * codes - 1
        alpha, self.intercept_ = solve_dual(self.kernel(X, X), signs, self.C, self.tol)
        self.support_ = np.flatnonzero(alpha > 1e-8)
        self.support_vectors_ = X[self.support_]
        self.dual_coef_ = (signs * alpha.T)[:, self.support_]
        return self

    def decision_function(self, X):
        return (self.dual_coef_ @ self.kernel(self.support_vectors_, X) + self.intercept_)[0]

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]


def tuned_svm(X, y):
    grid = {"kernelsvm__C": [5, 50], "kernelsvm__kernel": [make_rbf(g) for g in (0.003, 0.02, 1)]}
    folds = StratifiedKFold(4, shuffle=True, random_state=0)
    return GridSearchCV(make_pipeline(RobustScaler(), KernelSVM(None)), grid, cv=folds).fit(X, y)
