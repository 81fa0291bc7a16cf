"""Loops and lists where speed allows, the textbook's step, and a search that is written out."""

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from svm_tools import Classifier


def make_rbf(gamma):
    return lambda X, Z: np.array([np.exp(-gamma * ((Z - x) ** 2).sum(1)) for x in X])


def worst_pair(y, alpha, errors, C):
    rising, falling = [], []
    for k, (label, a) in enumerate(zip(y.tolist(), alpha.tolist(), strict=True)):
        if a < C - 1e-8 if label == 1 else a > 1e-8:
            rising.append(k)
        if a > 1e-8 if label == 1 else a < C - 1e-8:
            falling.append(k)
    return [rising[errors[rising].argmin()], falling[errors[falling].argmax()]]


def solve_dual(K, y, C, tol):
    alpha = np.zeros(len(y))
    while True:
        errors = K @ (y * alpha) - y
        i, j = worst_pair(y, alpha, errors, C)
        if errors[j] - errors[i] <= tol:
            return alpha.tolist(), -(errors[i] + errors[j]) / 2
        if y[i] == y[j]:
            low, high = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
        else:
            low, high = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        eta = K[i, i] + K[j, j] - 2 * K[i, j]
        new = min(max(alpha[j] + y[j] * (errors[i] - errors[j]) / eta, low), high)
        alpha[i] += y[i] * y[j] * (alpha[j] - new)
        alpha[j] = new


class KernelSVM(Classifier):
    def __init__(self, kernel, C=1.0, tol=0.001):
        self.kernel, self.C, self.tol = kernel, C, tol

    def fit(self, X, y):
        self.classes_ = sorted(set(y))
        signs = np.array([-1.0 if label == self.classes_[0] else 1.0 for label in y])
        alpha, self.intercept_ = solve_dual(self.kernel(X, X), signs, self.C, self.tol)
        rows = [k for k in range(len(y)) if alpha[k] > 1e-8]
        self.support_vectors_ = X[rows]
        self.dual_coef_ = [signs[k] * alpha[k] for k in rows]
        return self

    def decision_function(self, X):
        columns = self.kernel(self.support_vectors_, X).T
        return [np.dot(self.dual_coef_, column) + self.intercept_ for column in columns]

    def predict(self, X):
        return [self.classes_[int(score > 0)] for score in self.decision_function(X)]


def tuned_svm(X, y):
    best, best_score = None, 0
    for gamma in (0.1, 0.01, 0.001):
        for C in (1, 10, 100):
            svm = KernelSVM(make_rbf(gamma), C, tol=0.05)
            model = Pipeline([("scale", StandardScaler()), ("svm", svm)])
            score = cross_val_score(model, X, y, cv=3).mean()
            if score > best_score:
                best, best_score = model, score
    return best.fit(X, y)
