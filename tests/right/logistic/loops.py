import math


def _dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def sigmoid(z):
    return [1 / (1 + math.exp(-t)) if t >= 0 else math.exp(t) / (1 + math.exp(t)) for t in z]


def logistic_probabilities(X, theta):
    return [(1 - p, p) for p in sigmoid([_dot(row, theta) for row in X])]


def logistic_labels(X, theta, threshold):
    return [0 if p < threshold else 1 for _, p in logistic_probabilities(X, theta)]


def softmax(scores):
    rows = []
    for row in scores:
        powers = [math.exp(z - max(row)) for z in row]
        rows.append([power / sum(powers) for power in powers])
    return rows


def softmax_probabilities(X, Theta):
    return softmax([[_dot(row, weights) for weights in Theta] for row in X])


def logistic_from_softmax(Theta):
    return [one - zero for zero, one in zip(*Theta, strict=True)]
