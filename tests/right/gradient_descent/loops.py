def least_squares_gradient(X, y, theta):
    gradient = [0] * len(theta)
    for row, target in zip(X, y, strict=True):
        error = sum(a * b for a, b in zip(row, theta, strict=True)) - target
        for j, feature in enumerate(row):
            gradient[j] += error * feature
    return gradient


def batch_step(X, y, theta, rate):
    gradient = least_squares_gradient(X, y, theta)
    return [old - rate * slope for old, slope in zip(theta, gradient, strict=True)]


def batch_descent(X, y, theta, rate, steps):
    while steps > 0:
        theta = batch_step(X, y, theta, rate)
        steps -= 1
    return theta


def stochastic_epoch(X, y, theta, rate, order):
    for i in order:
        theta = batch_step([X[i]], [y[i]], theta, rate)
    return theta


def minibatch_epoch(X, y, theta, rate, order, size):
    waiting = list(order)
    while waiting:
        rows, waiting = waiting[:size], waiting[size:]
        theta = batch_step([X[i] for i in rows], [y[i] for i in rows], theta, rate)
    return theta
