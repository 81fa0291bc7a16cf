"""How near a result is to the right one, which guides the search for a second edit."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import isclose, isfinite
from reprlib import Repr
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import Floats, close, flattened
from grader.diagnosis.examining.traced import Failed
from grader.records.plain import decode, encode

# Progress goes from 0 for a crash to 1 for a right result. From 0.2 to 0.7 it goes by the share of
# right entries. These levels have names.
_WRONG_SIZE, _RIGHT_ENTRIES, _RELATED, _KNOWN_MISTAKE = 0.1, 0.7, 0.72, 0.8
_SHORT = Repr()  # an edit can give a result of any size
_SHORT.maxlist = _SHORT.maxdict = 20


class Gauge:
    """Measures progress on one case. `known_results` are what known mistakes return for it."""

    def __init__(self, case: Case, known_results: Iterable[Floats | None]) -> None:
        self._case = case
        known = (one for one in known_results if one is not None)
        self._known_results = {_fingerprint(one.tolist()): one for one in known}
        self._right = [] if case.numbers is None else case.numbers.tolist()
        self._slack = np.broadcast_to(case.slack, len(self._right)).tolist()
        self._progress_of: dict[bytes, float] = {}  # many edits give one and the same result

    def measure(self, result: Any) -> tuple[float, bytes]:
        """The progress of a result, and its numbers as bytes, which tell results apart."""
        if isinstance(result, Failed):
            return 0, b""
        if not self._right:
            return (1, b"") if is_right(self._case, result) else self._likeness(result)
        is_plain = type(result) in (np.ndarray, np.float64) and result.dtype.kind == "f"
        vector = result.ravel() if is_plain else flattened(result)
        if vector is None or vector.size != len(self._right):
            return self._likeness(result)
        key = vector.tobytes()
        if key not in self._progress_of:
            self._progress_of[key] = self._nearness(vector)
        progress = self._progress_of[key]
        return 1 if progress == _RIGHT_ENTRIES and is_right(self._case, result) else progress, key

    def _likeness(self, result: Any) -> tuple[float, bytes]:
        """The progress of a text, or of a list or dict of them, by the pieces that it has right."""
        is_same_type = type(result) is type(self._case.expected)
        if not (is_same_type and isinstance(result, str | list | dict)):
            return _WRONG_SIZE, b""
        text = _SHORT.repr(result)
        key = text.encode(errors="replace")
        if key not in self._progress_of:
            got, right = _pieces(text), _pieces(_SHORT.repr(self._case.expected))
            shared, either = (got & right).total(), (got | right).total()
            self._progress_of[key] = _WRONG_SIZE + 0.5 * shared / either
        return self._progress_of[key], key

    def _nearness(self, vector: Floats) -> float:
        """The progress of a result with these entries, whatever its shape."""
        got, right = vector.tolist(), self._right  # for so few numbers, lists are quicker
        wrong = 0
        for a, b, slack in zip(got, right, self._slack, strict=True):
            wrong += a != b and not abs(a - b) <= slack
        if not wrong:
            return _RIGHT_ENTRIES
        if close(vector, self._known_results.get(_fingerprint(got))):
            return _KNOWN_MISTAKE
        return _RELATED if _is_related(got, right) else _RIGHT_ENTRIES - 0.5 * wrong / len(right)


def is_right(case: Case, result: Any) -> bool:
    """Whether what a run returned is the reference's result."""
    if isinstance(result, Failed):
        return False
    try:
        is_plain = type(result) in (np.ndarray, float, np.float64)
        return case.accepts(result if is_plain else decode(encode(result)))
    except Exception:  # an edit can make anything at all
        return False


def wrong_entries(case: Case, result: Any) -> Any:
    """`Case.wrong_entries` for what a run returned."""
    return None if isinstance(result, Failed) else case.wrong_entries(result)


def _is_related(got: list[float], right: list[float]) -> bool:
    """Whether a result's two ends are off by one and the same factor or amount."""
    first, last, a, b = got[0], got[-1], right[0], right[-1]
    if isclose(first, a) or a == b or not (a and b and first) or not abs(first) < 1e6 * abs(a):
        return False
    return isfinite(last) and (isclose(first / a, last / b) or isclose(first - a, last - b))


def _pieces(text: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise(text))


def _fingerprint(numbers: list[float]) -> float:
    """Nearly always equal for vectors that are close, and quick to work out."""
    return (sum(numbers) * 1e5 + 0.5) // 1
