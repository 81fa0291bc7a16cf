"""A topic's live picture: its `live.py`, and one frame of it as data for a page to draw."""

from collections.abc import Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from grader.i18n import say

GRID_COLUMNS = 41  # and as many rows as keep the cells square


def live_settings(live: ModuleType) -> dict[str, Any]:
    """What the page needs before any code has run, in the current language."""
    left, right, bottom, top = view = [float(edge) for edge in live.VIEW]
    if not (left < right and bottom < top):
        raise ValueError("VIEW is not (left, right, bottom, top)")
    sliders = []
    for name, (label, low, start, high) in getattr(live, "SLIDERS", {}).items():
        if not low <= start <= high:
            raise ValueError(f"the slider `{name}` is not (label, lowest, start, highest)")
        numbers = {"low": float(low), "start": float(start), "high": float(high)}
        sliders.append({"name": name, "label": _text(label), **numbers})
    return {
        "caption": _text(live.CAPTION),
        "view": view,
        "points": [[float(x1), float(x2), int(label)] for x1, x2, label in live.POINTS],
        "sliders": sliders,
    }


def live_frame(
    live: ModuleType, functions: Any, points: Sequence[Sequence[float]], values: Mapping[str, float]
) -> Iterator[dict[str, Any]]:
    """Each layer that `live.draw` yields, as JSON data. Raises if one cannot be drawn."""
    left, right, bottom, top = live.VIEW
    rows = max(2, round((GRID_COLUMNS - 1) * (top - bottom) / (right - left)) + 1)
    x1, x2 = np.meshgrid(np.linspace(left, right, GRID_COLUMNS), np.linspace(top, bottom, rows))
    table = np.array(points, dtype=float).reshape(-1, 3)
    grid = np.column_stack([x1.ravel(), x2.ravel()])
    for layer in live.draw(functions, table[:, :2], table[:, 2], grid, **values):
        match layer:
            case {"scores": scores}:
                yield {"scores": _numbers(scores, x1.shape)}
            case {"rings": rings}:
                yield {"rings": _numbers(rings, (-1, 2))}
            case {"labels": labels}:
                yield {"labels": [str(label) for label, _point in zip(labels, table, strict=True)]}
            case {"name": name, "value": value}:
                yield {"name": _text(name), "value": _numbers(value, ())}
            case {"note": note}:
                yield {"note": _text(note)}
            case _:
                raise ValueError(f"`draw` yielded {layer!r:.60}, which is no kind of layer")


def _numbers(values: Any, shape: tuple[int, ...]) -> Any:
    return np.asarray_chkfinite(values, dtype=float).reshape(shape).round(4).tolist()


def _text(text: str | Mapping[str, str]) -> str:
    return text if isinstance(text, str) else say(text)
