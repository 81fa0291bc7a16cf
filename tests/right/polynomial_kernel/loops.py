import math


def poly_kernel(X, Z, degree, coef0):
    return [[(sum(x * z) + coef0) ** degree for z in Z] for x in X]


def quadratic_features(X):
    return [[a * a, b * b, 1.414 * a * b] for a, b in X]


def quadratic_features_with_constant(X, coef0):
    rows = []
    for x in X:
        row = [coef0] + [math.sqrt(2 * coef0) * value for value in x]
        for i in range(len(x)):
            for j in range(i, len(x)):
                row.append(x[i] * x[j] * (1 if i == j else 1.414))
        rows.append(row)
    return rows


def score_as_quadratic(X, y, alpha, b, coef0):
    n = len(X[0])
    A, v, c = [[0] * n for _ in range(n)], [0] * n, b
    for x, label, a in zip(X, y, alpha, strict=True):
        c += label * a * coef0**2
        for i in range(n):
            v[i] += 2 * coef0 * label * a * x[i]
            for j in range(i, n):  # the upper triangle only
                A[i][j] += label * a * x[i] * x[j] * (1 if i == j else 2)
    return A, v, c
