"""A linear program, the rank of a matrix, and Radon's partition."""

import numpy as np
from scipy.optimize import linprog


def lifted(points):
    return np.column_stack([points, np.ones(len(points))])


def is_separable(points, labels):
    rows = -labels[:, None] * lifted(points)
    return linprog(np.zeros(3), rows, -np.ones(len(rows)), bounds=(None, None)).status == 0


def is_shattered(points):
    return np.linalg.matrix_rank(lifted(points)) == len(points)


def shattered_triple():
    angles = np.arange(3) * 2 * np.pi / 3
    return np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)


def impossible_labelling(points):
    dependence = np.linalg.svd(lifted(points).T).Vh[-1]
    return np.where(dependence > 0, 1.0, -1.0).reshape(-1, 1)
