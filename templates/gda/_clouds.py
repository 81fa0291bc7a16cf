"""Gaussian clouds in the plane."""

import numpy as np

from .. import plane


def ellipses(ax: plane.Axes, means: np.ndarray, covariance: np.ndarray) -> None:
    """Each class's mean, and the ring that is one standard deviation from it."""
    angles = np.linspace(0, 2 * np.pi, 60)
    ring = (np.linalg.cholesky(covariance) @ np.array([np.cos(angles), np.sin(angles)])).T
    for mean, colour in zip(means, (plane.INK, plane.BLUE), strict=True):
        ax.plot(*(mean + ring).T, color=colour, linewidth=1, linestyle=":")
        ax.plot(*mean, "+", color=colour)
