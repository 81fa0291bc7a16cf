import math
from decimal import Decimal


def bayes_rule(priors, likelihoods):
    evidence = sum(priors[k] * likelihoods[k] for k in range(len(priors)))
    return [priors[k] * likelihoods[k] / evidence for k in range(len(priors))]


def fit_naive_bayes(X, y, smoothing):
    priors, probabilities = [], []
    for k in sorted(set(y)):
        rows = [row for row, label in zip(X, y, strict=True) if label == k]
        priors.append(len(rows) / len(X))
        probabilities.append([])
        for column in zip(*rows, strict=True):
            ones, zeros = column.count(1) + smoothing, column.count(0) + smoothing
            probabilities[k].append(ones / (ones + zeros))
    return [priors, probabilities]


def bernoulli_log_joint(X, priors, probabilities):
    table = [[math.log(prior) for prior in priors] for _ in X]
    for i, row in enumerate(X):
        for k in range(len(priors)):
            for x, p in zip(row, probabilities[k], strict=True):
                table[i][k] += math.log(p if x == 1 else 1 - p)
    return table


def naive_bayes_posteriors(X, priors, probabilities):
    """No logs at all: Bayes' rule for one feature at a time, in decimals that never underflow."""
    table = []
    for row in X:
        belief = [Decimal(prior) for prior in priors]
        for j, x in enumerate(row):
            belief = bayes_rule(belief, [Decimal(p[j] if x else 1 - p[j]) for p in probabilities])
        table.append([float(share) for share in belief])
    return table


def gaussian_log_joint(X, priors, means, variances):
    table = [[math.log(prior) for prior in priors] for _ in X]
    for i, row in enumerate(X):
        for k in range(len(priors)):
            for x, mean, variance in zip(row, means[k], variances[k], strict=True):
                sigma = math.sqrt(variance)
                table[i][k] -= ((x - mean) / sigma) ** 2 / 2 + math.log(sigma * math.tau**0.5)
    return table
