from collections.abc import Iterator
from typing import Any

import numpy as np

from ..interior_point import train

CAPTION = {
    "en": "The best soft margin at the price C. Each number is a loss from your function, and the "
    "ringed points are the support vectors. The counts follow the lesson's table.",
    "ko": "벌점이 C일 때의 최적 소프트 마진입니다. 숫자는 직접 작성한 함수가 구한 손실이고, "
    "동그라미 친 점은 서포트 벡터입니다. 개수는 위 표의 구분을 따릅니다.",
}
VIEW = (0, 6, 0, 4.5)
_MINUS = [(0.7, 0.8), (1.9, 0.6), (0.8, 2.3), (1.9, 1.7), (3.1, 0.9), (3.6, 2.9)]
_PLUS = [(2.7, 2.3), (2.6, 3.7), (4.4, 2.0), (4.0, 3.9), (5.2, 2.8), (5.1, 3.9)]
POINTS = [(*point, -1) for point in _MINUS] + [(*point, 1) for point in _PLUS]
SLIDERS = {"C": ("C", 0.01, 1, 100)}
_ROUNDING = 0.001


def draw(
    functions: Any, X: np.ndarray, y: np.ndarray, grid: np.ndarray, C: float
) -> Iterator[dict[str, Any]]:
    weights, b = train(X @ X.T, y, C)
    # The losses come first, so that nothing is drawn until that function is written.
    losses = np.ravel(functions.hinge_loss(y, X @ X.T @ weights + b))
    yield {"scores": grid @ X.T @ weights + b}
    yield {"rings": X[weights != 0]}
    yield {"labels": [f"{loss:.2f}" if abs(loss) > _ROUNDING else "" for loss in losses]}
    safe, wrong = np.sum(losses <= _ROUNDING), np.sum(losses > 1)
    yield {"name": {"en": "On or beyond the edge", "ko": "가장자리 위나 바깥"}, "value": safe}
    yield {"name": {"en": "Inside the margin", "ko": "마진 안"}, "value": len(y) - safe - wrong}
    yield {"name": {"en": "On the wrong side", "ko": "틀린 쪽"}, "value": wrong}
    objective = functions.soft_margin_objective(X, y, weights @ X, b, C)
    yield {"name": {"en": "Objective", "ko": "목적 함수"}, "value": objective}
