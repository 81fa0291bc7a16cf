"""Which arguments a result follows, and in which direction: the student's beside the solution's."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import flattened, is_discrete, is_finite

# An argument's position and a key of `PARTS`. For each case and the first two `_CHANGES`, the
# signs of the changes in the result, or None if the two results cannot be compared.
Response = tuple[int, str, list[list[Any]]]
_FEWEST_CASES, _MOST_CASES = 3, 5
# The whole argument, and the ends of it that a loop may miss, with the axes that each needs.
PARTS: dict[str, tuple[int, Any]] = {
    "": (0, ...),
    "[0]": (1, 0),
    "[-1]": (1, -1),
    "[:, -1]": (2, np.s_[:, -1]),
}
# A small change shows a direction. Large ones get past any threshold.
_CHANGES: list[Callable[[Any], Any]] = [
    lambda value: value + 1e-3,
    lambda value: 9 * np.abs(value) + 50,
    lambda value: -9 * np.abs(value) - 50,
    lambda value: -value,
]


def responses(run: Callable[[Case], Any], cases: Sequence[Case]) -> list[Response]:
    """How the solution, which `run` calls, responds to a change in each part of each argument."""
    cases = _chosen(cases)
    count = min((len(case.values) for case in cases), default=0)

    def signs(case: Case, i: int, part: str) -> list[Any]:
        return [_signs(run, case, i, part, change, case.numbers) for change in _CHANGES[:2]]

    return [
        (i, part, [signs(case, i, part) for case in cases])
        for part, (axes, _index) in PARTS.items()
        for i in range(count)
        if all(_is_real(case.values[i], axes) for case in cases)
    ]


def differences(
    run: Callable[[Case], Any],
    probes: Sequence[Case],
    others: Sequence[Case],
    solution: Sequence[Response],
) -> Iterator[tuple[str, int, str]]:
    """Each part that a result ignores or follows the wrong way: which of the two, and the part.

    The solution's responses are known only for the probes. A part counts as ignored only if it is
    on the `others` too, since the probes may all take an early exit.
    """
    cases = _chosen(probes)
    results: list[Any] = [flattened(run(case)) for case in cases]
    usable = [n for n, got in enumerate(results) if is_finite(got)]
    # A count or a truth value often stays the same by chance.
    if len(usable) < _FEWEST_CASES or all(is_discrete(case.expected) for case in cases):
        return
    for i, part, right in solution:
        has_effect = sum(any(any(signs or ()) for signs in right[n]) for n in usable) > 1
        own = (_signs(run, cases[n], i, part, f, results[n]) for f in _CHANGES for n in usable)
        is_ignored = has_effect and all(signs is not None and not any(signs) for signs in own)
        if is_ignored and not any(_has_effect(run, case, i, part) for case in others):
            yield "no_effect", i, part
    for i, part, right in solution:
        given = [case.values[i] for case in cases]
        if np.ndim(given[0]) > 1 or all(map(is_discrete, given)):  # these do not "grow"
            continue
        directions = {n: right[n][0] or [] for n in usable}
        moving = [n for n in usable if len(directions[n]) == results[n].size and any(directions[n])]
        if len(moving) >= _FEWEST_CASES and all(
            _is_opposite(_signs(run, cases[n], i, part, _CHANGES[0], results[n]), directions[n])
            for n in moving
        ):
            yield "opposite_effect", i, part


def _has_effect(run: Callable[[Case], Any], case: Case, i: int, part: str) -> bool:
    if i >= len(case.values) or not _is_real(case.values[i], PARTS[part][0]):
        return False
    before = flattened(run(case))
    changes = _CHANGES if is_finite(before) else []
    return any(any(_signs(run, case, i, part, change, before) or ()) for change in changes)


def _is_opposite(own: list[int] | None, right: list[int]) -> bool:
    """Whether some entry moves against the right one, and none moves with it."""
    products = np.multiply(own or 0, right)
    return bool(products.min() < 0 and products.max() <= 0)


def _chosen(cases: Sequence[Case]) -> list[Case]:
    """A few calls that have one answer: small ones, though with several rows."""
    plain = [c for c in cases if c.operation == "call" and c.one_answer and c.numbers is not None]
    plain.sort(key=lambda c: (any(1 in getattr(one, "shape", ()) for one in c.values), c.size))
    return plain[:_MOST_CASES]


def _is_real(value: Any, axes: int) -> bool:
    """Whether it holds floats, and more of them than the part that needs so many axes."""
    is_array = isinstance(value, np.ndarray | float) and np.asarray(value).dtype.kind == "f"
    return is_array and np.ndim(value) >= axes and (not axes or np.shape(value)[axes - 1] > 1)


def _signs(
    run: Callable[[Case], Any],
    case: Case,
    i: int,
    part: str,
    change: Callable[[Any], Any],
    before: Any,
) -> list[int] | None:
    """Which way each number of the result moves from `before`, when this part is changed."""
    array, index = np.array(case.values[i]), PARTS[part][1]
    array[index] = change(array[index])
    after = flattened(run(case.with_values([*case.values[:i], array[()], *case.values[i + 1 :]])))
    if after is None or after.shape != before.shape or not is_finite(after):
        return None
    # A small change that makes the result jump has crossed a threshold, and shows no direction.
    if change is _CHANGES[0] and not np.allclose(after, before, rtol=0.1, atol=0.1):
        return None
    return [int(np.sign(one)) for one in (after - before).round(11)]
