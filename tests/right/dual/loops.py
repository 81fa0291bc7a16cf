import math


def primal_gradient(X, y, w, b, C):
    by_w, by_b = list(w), 0
    for x, label in zip(X, y, strict=True):
        if label * (sum(x[k] * w[k] for k in range(len(w))) + b) <= 1:
            by_b -= C * label
            for k in range(len(w)):
                by_w[k] -= C * label * x[k]
    return by_w, by_b


def dual_matrix(K, y):
    return [[y[i] * y[j] * K[i][j] for j in range(len(y))] for i in range(len(y))]


def dual_objective(K, y, alpha):
    total = 0
    for i, row in enumerate(dual_matrix(K, y)):
        total -= alpha[i]
        for j, entry in enumerate(row):
            total += 0.5 * alpha[i] * alpha[j] * entry
    return total


def is_dual_feasible(y, alpha, C):
    balance = 0
    for label, a in zip(y, alpha, strict=True):
        if a < -1e-6 or a > C + 1e-6:
            return False
        balance += label * a
    return abs(balance) < 1e-6


def weights_from_dual(X, y, alpha, C):
    rows, columns = range(len(X)), range(len(X[0]))
    w = [sum(y[i] * alpha[i] * X[i][k] for i in rows) for k in columns]
    for i in rows:
        if 1e-4 < alpha[i] < C - 1e-4:
            return [w, y[i] - sum(w[k] * X[i][k] for k in columns)]


def kernel_decision_values(X, y, alpha, b, Z, gamma):
    scores = []
    for z in Z:
        score = b
        for x, label, a in zip(X, y, alpha, strict=True):
            if a > 1e-7:
                score += label * a * math.exp(-gamma * math.dist(x, z) ** 2)
        scores.append(score)
    return scores
