"""A tight tolerance, float32, labels of -1 and +1, and cross_val_score."""

import numpy as np
from sklearn.datasets import make_moons
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def model(C, gamma, kernel="rbf"):
    svm = SVC(kernel=kernel, C=C, gamma=gamma, tol=1e-8)
    return Pipeline([("scale", StandardScaler()), ("svm", svm)])


def scale_like_training(X_train, X_test):
    scaler = StandardScaler(copy=False)
    return scaler.fit_transform(X_train.astype(np.float32)), scaler.transform(X_test)


def scaled_svc_scores(X_train, y_train, X_test, C, gamma):
    fitted = model(C, gamma).fit(X_train.astype(np.float32), 2 * y_train - 1)
    return fitted.decision_function(X_test).reshape(-1, 1)


def moons_table(settings, n_samples, seed):
    X, y = make_moons(n_samples, noise=0.25, random_state=seed)
    train, test = train_test_split(np.arange(n_samples), test_size=0.3, random_state=seed)
    models = [model(C, gamma, kernel).fit(X[train], y[train]) for kernel, C, gamma in settings]
    right = np.array([m.predict(X) == y for m in models])
    support = [m[-1].dual_coef_.size for m in models]
    return np.column_stack([right[:, train].mean(axis=1), right[:, test].mean(axis=1), support])


def cv_accuracy_grid(X, y, Cs, gammas, folds):
    folded = [[cross_val_score(model(C, g), X, y, cv=folds) for C in Cs] for g in gammas]
    return np.mean(folded, axis=2).T


def tune_and_test(X_train, y_train, X_test, y_test, Cs, gammas, folds):
    i, j = divmod(cv_accuracy_grid(X_train, y_train, Cs, gammas, folds).argmax(), len(gammas))
    final = model(Cs[i], gammas[j]).fit(X_train, y_train)
    return np.array([Cs[i], gammas[j], final.score(X_test, y_test)])
