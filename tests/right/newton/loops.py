import math


def _probability(row, theta):
    return 1 / (1 + math.exp(-sum(a * b for a, b in zip(row, theta, strict=True))))


def newton_update(theta, gradient, hessian):
    n = len(theta)
    rows = [[*hessian[i], gradient[i]] for i in range(n)]
    for j in range(n):
        rows[j:] = sorted(rows[j:], key=lambda row: -abs(row[j]))
        rows[j] = [entry / rows[j][j] for entry in rows[j]]
        for i in range(n):
            if i != j:
                rows[i] = [a - rows[i][j] * b for a, b in zip(rows[i], rows[j], strict=True)]
    return [theta[i] - rows[i][n] for i in range(n)]


def logistic_gradient(X, y, theta):
    errors = [_probability(row, theta) - label for row, label in zip(X, y, strict=True)]
    return [sum(errors[i] * X[i][j] for i in range(len(X))) for j in range(len(theta))]


def logistic_hessian(X, theta):
    n = len(theta)
    hessian = [[0] * n for _ in range(n)]
    for row in X:
        p = _probability(row, theta)
        for j in range(n):
            for k in range(n):
                hessian[j][k] += p * (1 - p) * row[j] * row[k]
    return hessian


def logistic_newton_step(X, y, theta):
    return newton_update(theta, logistic_gradient(X, y, theta), logistic_hessian(X, theta))


def fit_logistic(X, y, max_steps, tolerance):
    theta = [0] * len(X[0])
    for steps in range(1, max_steps + 1):
        old, theta = theta, logistic_newton_step(X, y, theta)
        if max(abs(a - b) for a, b in zip(old, theta, strict=True)) < tolerance:
            return [theta, steps]
    return [theta, max_steps]
