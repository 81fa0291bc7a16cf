import math

import numpy as np

LINK = {
    "gaussian": float,
    "bernoulli": lambda p: math.log(p) - math.log(1 - p),
    "poisson": math.log,
}
MEAN = {
    "gaussian": float,
    "bernoulli": lambda t: math.exp(t) / (1 + math.exp(t)),
    "poisson": math.exp,
}


def natural_parameter(mean, family):
    return [LINK[family](value) for value in mean]


def mean_from_natural(eta, family):
    return [MEAN[family](value) for value in eta]


def log_partition(eta, family):
    means = mean_from_natural(eta, family)
    if family == "bernoulli":
        return [-math.log(1 - p) for p in means]
    return [mean * mean / 2 if family == "gaussian" else mean for mean in means]


def family_probability(y, eta, family):
    result = []
    for value, mean in zip(y, mean_from_natural(eta, family), strict=True):
        if family == "gaussian":
            result.append(math.exp(-((value - mean) ** 2) / 2) / math.sqrt(math.tau))
        elif family == "bernoulli":
            result.append(mean if value else 1 - mean)
        else:
            result.append(mean**value * math.exp(-mean) / math.factorial(int(value)))
    return result


def glm_newton_step(X, y, theta, family):
    gradient, hessian = 0, 0
    for row, value in zip(X, y, strict=True):
        mean = MEAN[family](sum(row * theta))
        variance = {"gaussian": 1, "bernoulli": mean * (1 - mean), "poisson": mean}[family]
        gradient += (value - mean) * row
        hessian -= variance * np.outer(row, row)
    return theta - np.linalg.inv(hessian) @ gradient


def fit_glm(X, y, family):
    theta = [0] * len(X[0])
    while True:
        old, theta = theta, glm_newton_step(X, y, theta, family)
        if max(abs(theta - old)) < 1e-3:
            return theta
