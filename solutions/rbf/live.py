from collections.abc import Iterator
from typing import Any

import numpy as np

from ..interior_point import train

CAPTION = {
    "en": "An SVM on your kernel, with its support vectors ringed. A small γ gives a nearly "
    "straight boundary, and a large one an island around each point.",
    "ko": "직접 작성한 커널로 학습한 SVM이며, 동그라미 친 점은 서포트 벡터입니다. γ가 작으면 "
    "경계가 직선에 가깝고, 크면 점마다 섬이 생깁니다.",
}
VIEW = (-3, 3, -2.25, 2.25)
_INNER = [(-0.7, 0.3), (0, -0.1), (0.2, 0.7), (0.8, 0), (-0.2, -0.7), (1.5, -0.9)]
_OUTER = [(-2.3, 0.2), (-1.6, 1.5), (0, 1.8), (1.7, 1.3), (2.4, 0), (0.6, -1.7), (-1.5, -1.4)]
POINTS = [(*point, 1) for point in _INNER] + [(*point, -1) for point in _OUTER]
SLIDERS = {"C": ("C", 0.1, 10, 100), "gamma": ("γ", 0.01, 0.5, 10)}


def draw(
    functions: Any, X: np.ndarray, y: np.ndarray, grid: np.ndarray, C: float, gamma: float
) -> Iterator[dict[str, Any]]:
    K = np.asarray(functions.rbf_kernel(X, X, gamma))
    weights, b = train(K, y, C)
    yield {"scores": np.asarray(functions.rbf_kernel(grid, X, gamma)) @ weights + b}
    yield {"rings": X[weights != 0]}
    yield {"name": {"en": "Support vectors", "ko": "서포트 벡터"}, "value": np.sum(weights != 0)}
    wrong = np.sum(y * (K @ weights + b) < 0)
    yield {"name": {"en": "On the wrong side", "ko": "틀린 쪽"}, "value": wrong}
    yield {"name": {"en": "γ by 'scale'", "ko": "'scale'의 γ"}, "value": functions.gamma_scale(X)}
