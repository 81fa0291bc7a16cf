from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

LINE = np.array([[0.0, 0], [1, 1], [2, 2]])
SQUARE = np.array([[0.0, 0], [1, 1], [1, 0], [0, 1]])
GIVEN = [(LINE, [1, 1, -1]), (LINE, [1, -1, 1]), (SQUARE, [1, 1, -1, -1])]
FOUR = np.array([[0.0, 0], [4, 1], [1, 4], [2, 2]])


def draw(figure: SubFigure, functions: Any) -> None:
    """Three given labellings, the triple's eight, and one that no line separates."""
    axes = figure.subplots(3, 4)
    (*first, last), eight = axes[0], axes[1:].flat
    for ax, (points, given) in zip(first, GIVEN, strict=True):
        panel(ax, functions, points, np.array(given, dtype=float))
    triple = np.array(functions.shattered_triple(), dtype=float).reshape(3, 2)
    axes[1, 0].set_title("shattered_triple", size="small")
    for ax, signs in zip(eight, product([1.0, -1.0], repeat=3), strict=True):
        labels = np.array(signs)
        if panel(ax, functions, triple, labels) and len(set(signs)) == 2:
            cut_off_corner(ax, triple, labels)
    panel(last, functions, FOUR, np.ravel(functions.impossible_labelling(FOUR)).astype(float))
    last.set_title("impossible_labelling", size="small")


def panel(ax: Axes, functions: Any, points: np.ndarray, labels: np.ndarray) -> bool:
    separable = bool(np.all(functions.is_separable(points, labels)))
    ax.plot(*points[labels > 0].T, "o", color="C1")
    ax.plot(*points[labels <= 0].T, "s", color="C0")
    low, high = points.min(axis=0), points.max(axis=0)
    (x, y), half = (low + high) / 2, 0.8 * (high - low).max() or 1
    ax.set(xlim=(x - half, x + half), ylim=(y - half, y + half), xticks=[], yticks=[], aspect=1)
    # Either value can be right, so it is written out rather than ticked or crossed.
    ax.set_xlabel(f"is_separable: {separable}", size="x-small")
    return separable


def cut_off_corner(ax: Axes, triple: np.ndarray, labels: np.ndarray) -> None:
    alone = labels * labels.sum() < 0
    first, second = (triple[alone] + triple[~alone]) / 2
    if any(first != second):
        ax.axline(tuple(first), tuple(second), color="k", linewidth=1)
