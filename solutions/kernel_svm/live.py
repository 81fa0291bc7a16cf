from collections.abc import Iterator
from typing import Any

import numpy as np

CAPTION = {
    "en": "Your own SVM, trained again by your SMO at every move. Its support vectors are ringed. "
    "C sets the price of a point inside the margin, and γ how far each point reaches.",
    "ko": "움직일 때마다 직접 작성한 SMO로 SVM을 다시 학습합니다. 동그라미 친 점은 서포트 "
    "벡터입니다. C는 마진을 침범한 점의 벌점을, γ는 각 점이 미치는 범위를 정합니다.",
}
VIEW = (-3, 3, -2.25, 2.25)
_MOON = [(-2.3, -0.4), (-2, 0.6), (-1.4, 1.2), (-0.7, 1.5), (0, 1.1), (0.5, 0.5), (0.8, -0.2)]
POINTS = [(x1, x2, -1) for x1, x2 in _MOON] + [(-x1, -x2, 1) for x1, x2 in _MOON]
SLIDERS = {"C": ("C", 0.1, 10, 100), "gamma": ("γ", 0.01, 0.5, 10)}


def draw(
    functions: Any, X: np.ndarray, y: np.ndarray, grid: np.ndarray, C: float, gamma: float
) -> Iterator[dict[str, Any]]:
    model = functions.KernelSVM(functions.make_rbf(gamma), C=C, tol=0.01)
    model.fit(X, y)
    vectors = model.support_vectors_
    yield {"rings": vectors}
    yield {"name": {"en": "Support vectors", "ko": "서포트 벡터"}, "value": len(vectors)}
    yield {"scores": model.decision_function(grid)}
    wrong = np.sum(np.ravel(model.predict(X)) != y)
    yield {"name": {"en": "On the wrong side", "ko": "틀린 쪽"}, "value": wrong}
