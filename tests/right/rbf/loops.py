import math


def rbf_kernel(X, Z, gamma):
    return [[math.exp(-gamma * math.dist(x, z) ** 2) for z in Z] for x in X]


def gamma_scale(X):
    entries = [entry for row in X for entry in row]
    mean = sum(entries) / len(entries)
    variance = sum((entry - mean) ** 2 for entry in entries) / len(entries)
    return 1 / len(X[0]) / variance
