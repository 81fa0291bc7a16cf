import math


def squared_loss(y, scores):
    return [0.5 * (a - z) * (a - z) for a, z in zip(y, scores, strict=True)]


def logistic_loss(y, scores):
    losses = []
    for label, z in zip(y, scores, strict=True):
        t = -label * z
        losses.append(t if t > 30 else math.log(1 + math.exp(t)))
    return losses


def cross_entropy(y, p):
    return [-math.log(q if label else 1 - q) for label, q in zip(y, p, strict=True)]


def cross_entropy_from_scores(y, scores):
    return logistic_loss([1 if label else -1 for label in y], scores)


def total_cost(X, y, theta, loss):
    total = 0
    for row, label in zip(X, y, strict=True):
        z = sum(a * b for a, b in zip(row, theta, strict=True))
        if loss == "hinge":
            total += max(0, 1 - label * z)
        elif loss == "squared":
            total += squared_loss([label], [z])[0]
        else:
            total += logistic_loss([1 if label > 0 else -1], [z])[0]
    return total
