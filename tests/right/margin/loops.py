import math


def decision_values(X, w, b):
    return [sum(x * weight for x, weight in zip(row, w, strict=True)) + b for row in X]


def distance_to_boundary(X, w, b):
    return [abs(score) / math.hypot(*w) for score in decision_values(X, w, b)]


def margin_width(w):
    total = 0
    for weight in w:
        total += weight**2
    return 2 / total**0.5
