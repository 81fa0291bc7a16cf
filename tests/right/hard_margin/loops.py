"""Plain loops over SVC at its default tolerance, with the rows reversed."""

import math

from sklearn.svm import SVC


def fit_hard_margin(X, y):
    model = SVC(kernel="linear", C=1000).fit(X[::-1], y[::-1])
    w = [0.0] * len(X[0])
    for coefficient, point in zip(model.dual_coef_[0], model.support_vectors_, strict=True):
        for k, x in enumerate(point):
            w[k] += coefficient * x
    return w, model.intercept_


def support_vector_rows(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X[::-1], y[::-1])
    return [len(X) - 1 - int(row) for row in model.support_]


def margin_widths_by_c(X, y, Cs):
    widths = []
    for C in Cs:
        model = SVC(kernel="linear", C=C).fit(X[::-1], y[::-1])
        widths.append(2 / math.hypot(*model.coef_[0]))
    return widths


def refit_on_support(X, y, Z, C, gamma):
    points, labels, results = X.tolist()[::-1], y.tolist()[::-1], []
    for _fit in range(2):
        model = SVC(C=C, gamma=gamma).fit(points, labels)
        results.append([model.decision_function([z])[0] for z in Z])
        points = [points[row] for row in model.support_]
        labels = [labels[row] for row in model.support_]
    return results
