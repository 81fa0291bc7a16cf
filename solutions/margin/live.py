from collections.abc import Iterator
from typing import Any

import numpy as np

from ..interior_point import train

CAPTION = {
    "en": "The widest margin between the classes, drawn by your functions. Each number is a "
    "distance to the boundary. Only the ringed points, the support vectors, hold it in place.",
    "ko": "두 클래스 사이의 가장 넓은 마진을 직접 작성한 함수로 그립니다. 숫자는 경계까지의 "
    "거리입니다. 동그라미 친 점, 곧 서포트 벡터만이 마진을 결정합니다.",
}
VIEW = (0, 6, 0, 4.5)
POINTS = [(1, 1, -1), (2.4, 0.8, -1), (1.2, 2.2, -1), (3.4, 2.8, 1), (5, 2.4, 1), (3.8, 3.9, 1)]
_HARD = 1e4  # a C so large that the margin is hard wherever it can be


def draw(
    functions: Any, X: np.ndarray, y: np.ndarray, grid: np.ndarray
) -> Iterator[dict[str, Any]]:
    weights, b = train(X @ X.T, y, _HARD)
    if np.abs(weights).max() > 0.99 * _HARD:
        yield {
            "note": {
                "en": "No line keeps the classes apart, so there is no margin.",
                "ko": "두 클래스를 가르는 직선이 없으므로 마진도 없습니다.",
            }
        }
        return
    w = weights @ X
    yield {"scores": functions.decision_values(grid, w, b)}
    yield {"rings": X[np.abs(np.ravel(functions.decision_values(X, w, b))) < 1.001]}
    yield {"name": "‖w‖", "value": np.hypot(*w)}
    yield {"labels": [f"{d:.2f}" for d in np.ravel(functions.distance_to_boundary(X, w, b))]}
    yield {"name": {"en": "Width", "ko": "마진 폭"}, "value": functions.margin_width(w)}
