"""Every line through two points, nudged so that those on it fall to either side."""

import itertools

import numpy as np


def separable_labellings(points):
    found = {(1,) * len(points), (-1,) * len(points)}
    for p, q in itertools.permutations(points, 2):
        if np.array_equal(p, q):
            continue
        along = (points - p) @ (q - p)
        across = (points - p) @ [p[1] - q[1], q[0] - p[0]]
        labels = np.where(across != 0, np.sign(across), np.where(along > 0, 1, -1))
        found |= {tuple(labels), tuple(-labels)}
    return found


def is_separable(points, labels):
    return int(tuple(labels) in separable_labellings(points))


def is_shattered(points):
    return len(separable_labellings(points)) == 2 ** len(points)


def shattered_triple():
    return np.eye(3)[:, :2] + 1e8


def impossible_labelling(points):
    return max(set(itertools.product([-1, 1], repeat=4)) - separable_labellings(points))
