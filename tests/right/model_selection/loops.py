"""No pipeline and no search: plain loops around SVC, with rounded accuracies."""

import statistics

from sklearn.datasets import make_moons
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.svm import SVC


def scale_like_training(X_train, X_test):
    columns = [(statistics.fmean(c), statistics.pstdev(c)) for c in X_train.T.tolist()]
    return [
        [[(x - mean) / spread for x, (mean, spread) in zip(row, columns, strict=True)] for row in X]
        for X in (X_train, X_test)
    ]


def scaled_svc_scores(X_train, y_train, X_test, C, gamma):
    train, test = scale_like_training(X_train, X_test)
    return list(SVC(C=C, gamma=gamma).fit(train[::-1], y_train[::-1]).decision_function(test))


def share_right(scores, y):
    return sum((score > 0) == label for score, label in zip(scores, y, strict=True)) / len(y)


def moons_table(settings, n_samples, seed):
    X, y = make_moons(n_samples=n_samples, noise=0.25, random_state=seed)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=seed)
    train, test = scale_like_training(X_train, X_test)
    rows = []
    for kernel, C, gamma in settings:
        model = SVC(kernel=kernel, C=C, gamma=gamma).fit(train[::-1], y_train[::-1])
        scores = round(model.score(train, y_train), 3), round(model.score(test, y_test), 3)
        rows.append((*scores, model.n_support_.sum()))
    return rows


def cv_accuracy_grid(X, y, Cs, gammas, folds):
    grid = [[0] * len(gammas) for _ in Cs]
    for fit, held in StratifiedKFold(folds).split(X, y):
        for i, C in enumerate(Cs):
            for j, gamma in enumerate(gammas):
                scores = scaled_svc_scores(X[fit], y[fit], X[held], C, gamma)
                grid[i][j] += share_right(scores, y[held]) / folds
    return grid


def tune_and_test(X_train, y_train, X_test, y_test, Cs, gammas, folds):
    grid = cv_accuracy_grid(X_train, y_train, Cs, gammas, folds)
    _best, C, gamma = max(
        (grid[i][j], C, gamma) for i, C in enumerate(Cs) for j, gamma in enumerate(gammas)
    )
    return C, gamma, share_right(scaled_svc_scores(X_train, y_train, X_test, C, gamma), y_test)
