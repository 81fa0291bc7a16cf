"""Trains the small SVMs of the live pictures, by a method that no exercise asks for."""

import numpy as np

_MOST_STEPS = 60


def train(K: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Each point's signed weight, which is 0 unless it is a support vector, and the intercept.

    It takes Newton steps on the optimality conditions, staying strictly between the bounds.
    """
    m = len(y)
    Q = np.outer(y, y) * K + 1e-8 * np.eye(m)  # the last term keeps coinciding points solvable
    system = np.block([[Q, y[:, np.newaxis]], [y, 0]])
    a, b = np.full(m, min(C / 2, 1.0)), 0.0
    low, high = np.ones(m), np.ones(m)  # the multipliers of the two bounds
    for _step in range(_MOST_STEPS):
        room, slope = C - a, Q @ a + b * y - 1
        gap = (low @ a + high @ room) / (2 * m)
        if gap < 1e-9 and np.abs(slope - low + high).max() < 1e-6:
            break
        pull_low, pull_high = gap / 10 / a, gap / 10 / room
        system[range(m), range(m)] = Q.diagonal() + low / a + high / room
        step = np.linalg.solve(system, np.append(pull_low - pull_high - slope, -y @ a))
        d_a = step[:m]
        d_low, d_high = pull_low - low * (1 + d_a / a), pull_high - high * (1 - d_a / room)
        shrink = np.concatenate([-d_a / a, d_a / room, -d_low / low, -d_high / high]).max()
        size = 0.99 / max(shrink, 0.99)
        a, b = a + size * d_a, b + size * step[m]
        low, high = low + size * d_low, high + size * d_high
    return np.where(a > low, a * y, 0), float(b)
