"""Convex hulls meet when two segments do, or when a triangle holds a point."""

from itertools import combinations, combinations_with_replacement


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def on_segment(p, a, b):
    return turn(a, b, p) == 0 and min(a, b) <= p <= max(a, b)


def reaches(first, second):
    for a, b in combinations_with_replacement(first, 2):
        if any(on_segment(p, a, b) for p in second):
            return True
        for c, d in combinations(second, 2):
            if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
                return True
    for a, b, c in combinations(first, 3):
        for p in second:
            turns = [turn(a, b, p), turn(b, c, p), turn(c, a, p)]
            if min(turns) > 0 or max(turns) < 0:
                return True
    return False


def is_separable(points, labels):
    classes = {1: [], -1: []}
    for point, label in zip(points, labels, strict=True):
        classes[label].append(tuple(point))
    return not (reaches(classes[1], classes[-1]) or reaches(classes[-1], classes[1]))


def is_shattered(points):
    if len(points) == 3:
        return turn(*points) != 0
    return len(points) == 1 or (len(points) == 2 and tuple(points[0]) != tuple(points[1]))


def shattered_triple():
    return [(0.1, 0.2), (0.3, 0.6), (0.2, 0.4001)]


def impossible_labelling(points):
    for code in range(16):
        labels = [1 if code >> bit & 1 else -1 for bit in range(4)]
        if not is_separable(points, labels):
            return labels
