import math


def class_prior(y):
    return len([label for label in y if label == 1]) / len(y)


def class_means(X, y):
    means = []
    for wanted in (0, 1):
        rows = [row for row, label in zip(X, y, strict=True) if label == wanted]
        means.append([sum(column) / len(rows) for column in zip(*rows, strict=True)])
    return means


def shared_covariance(X, y):
    means, n = class_means(X, y), len(X[0])
    total = [[0] * n for _ in range(n)]
    for row, label in zip(X, y, strict=True):
        for i in range(n):
            for j in range(n):
                total[i][j] += (row[i] - means[label][i]) * (row[j] - means[label][j]) / len(X)
    return total


def solve(matrix, vector):
    system = [[*row, entry] for row, entry in zip(matrix, vector, strict=True)]
    for i in range(len(system)):
        pivot = [entry / system[i][i] for entry in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [row[-1] for row in system]


def gda_boundary(phi, means, covariance):
    zero, one = solve(covariance, means[0]), solve(covariance, means[1])
    theta = [-math.log((1 - phi) / phi)]
    for j in range(len(zero)):
        theta[0] += 0.5 * (means[0][j] * zero[j] - means[1][j] * one[j])
        theta.append(one[j] - zero[j])
    return theta


def gda_posterior(X, phi, means, covariance):
    b, *w = gda_boundary(phi, means, covariance)
    odds = [math.exp(b + sum(x * weight for x, weight in zip(row, w, strict=True))) for row in X]
    return [ratio / (1 + ratio) for ratio in odds]
