"""The small edits that are tried at a site, in rounds from the likeliest slip down."""

import math
import operator as op
import sys
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.diagnosis.cases.values import NUMERIC
from grader.diagnosis.examining.calls import other_calls
from grader.diagnosis.examining.sites import ARITHMETIC, COMPARISONS, HOOKS, Hook, Site, unchanged
from grader.diagnosis.examining.traced import Edit, Event, Observation

# An edit, and the name of the slip that it undoes, if that has one. See `sentences.REMARKS`.
Candidate = tuple[Edit, str]

_EXPRESSIONS = ("name", "value", "call", "operator")


def _power(base: Any, exponent: Any) -> Any:
    """`**` on floats, since a power of integers can take any amount of time and memory."""
    return (float(base) if isinstance(base, int) else base) ** exponent


_OTHER_WHEN_EQUAL: dict[Hook, Hook] = {op.lt: op.le, op.le: op.lt, op.gt: op.ge, op.ge: op.gt}
_FACTORS: list[Hook] = [lambda v: -v, lambda v: v * 2, lambda v: v / 2]
_SHIFTS: list[Hook] = [lambda v: v + 1, lambda v: v - 1]
_BY_LENGTH: list[Hook] = [lambda a, b: a / len(b), lambda a, b: a * len(b)]
_ON_NUMBERS: list[Hook] = [
    *_FACTORS,
    *_SHIFTS,
    abs,
    lambda v: v * v,
    np.sqrt,
    lambda v: 1 - v,
    lambda v: 1 / v,
    lambda v: np.maximum(v, 0),
    np.log,
    np.exp,
]
_ON_ARRAYS: list[Hook] = [np.sum, np.mean, np.ravel, lambda v: v[:, None], lambda v: v[::-1]]
_ON_TABLES: list[Hook] = [partial(np.sum, axis=0), partial(np.sum, axis=-1), np.diag]
_ON_COLLECTIONS: dict[type, list[Hook]] = {
    str: [str.lower, str.upper, str.strip, lambda v: v[::-1], lambda v: v[1:], lambda v: v[:-1]],
    list: [
        sorted,
        lambda v: [*dict.fromkeys(v)],
        lambda v: v[::-1],
        lambda v: v[1:],
        lambda v: v[:-1],
    ],
    dict: [sorted, dict.values, dict.items],
}
_ON_INTEGERS: list[Hook] = [partial(op.add, 1), partial(op.add, -1), op.neg]
# To scale one side of a product is to scale the product, and to shift a term is to shift the sum.
_SAME_ON_THE_WHOLE = {
    **dict.fromkeys((op.mul, op.truediv), (op.mul, op.truediv, *_FACTORS, *_BY_LENGTH)),
    **dict.fromkeys((op.add, op.sub), (op.add, op.sub, *_SHIFTS)),
}


def named_slips(event: Event, seen: Observation) -> Iterator[Candidate]:
    """The first round: undo a slip of Python or numpy that has a sentence of its own."""
    site, value = event.site, event.result
    if site.original in (op.xor, op.ixor):
        yield {site: _power}, "caret"
    if site.original is op.floordiv:
        yield {site: op.truediv}, "floor_division"
    if site.original is op.mul and _are_arrays(event.args):
        is_summed = any(one.name == "sum" and one.place == site.place for one in seen.first)
        yield {site: op.matmul}, "" if is_summed else "entrywise"
    if site.kind == "update" and isinstance(event.args[0], np.ndarray | list):
        yield {site: lambda a, b: site.original(a.copy(), b)}, "in_place"
    if site.kind == "assign":
        is_variable = getattr(site.operands[0], "kind", "") in ("name", "value")
        if is_variable and isinstance(value, np.ndarray | list | dict):
            yield {site: lambda v: v.copy()}, "alias"
        if isinstance(value, np.ndarray) and value.dtype.kind in "iub":
            yield {site: partial(np.array, dtype=float)}, "integers"
    if site.name == "append" and isinstance(event.args[-1], np.ndarray | list | dict):
        yield {site: lambda append, item: append(item.copy())}, "appended"
    if site.original is op.mul and isinstance(value, list) and _holds_lists(value):
        yield {site: lambda a, b: [row.copy() for row in a * b]}, "repeated"
    if site.name in ("argmin", "argmax") and isinstance(value, np.integer):
        for name, other in seen.variables[site].items():
            is_array = isinstance(other, np.ndarray) and other.dtype.kind in "ib"
            if is_array or isinstance(other, list):
                yield {site: _then(site, partial(_with_variable, _among_all, name))}, "filtered"
    if site.original in _OTHER_WHEN_EQUAL:
        alike = [one for one in seen.first if one.original is site.original]
        yield {site: _OTHER_WHEN_EQUAL[site.original]}, "boundary"
        if len(alike) > 1 and site is alike[0]:  # as in a row of thresholds
            yield dict.fromkeys(alike, _OTHER_WHEN_EQUAL[site.original]), "boundary"
    if site.name == "vectorize":
        yield {site: partial(op.call, otypes=[float])}, "integers"


def replacements(event: Event, seen: Observation) -> Iterator[Candidate]:
    """The second round: something that is written is replaced, moved or left out."""
    site, value = event.site, event.result
    hooks: list[Hook] = []
    if site.kind in ("operator", "update"):
        hooks = list(_other_operators(event))
        yield from ((edit, "brackets") for edit in _regroupings(site))
    elif site.kind == "comparison":
        tried = (site.original, _OTHER_WHEN_EQUAL.get(site.original))
        hooks = [hook for hook in COMPARISONS.values() if hook not in tried]
    elif site.kind == "chain":
        pairs = [[a, b] for a in (op.lt, op.le) for b in (op.lt, op.le)]
        hooks = [partial(site.original, tests=pair) for pair in pairs]
    elif site.kind == "unary":
        hooks = [unchanged]
    elif site.kind == "and or":
        hooks = [lambda: True]
    elif site.kind == "if":
        hooks = [op.not_, lambda _test: False]
    elif site.kind == "constant":
        hooks = [partial(lambda new, _old: new, new) for new in _other_constants(value)]
    elif site.kind == "call":
        hooks = list(other_calls(event))
    elif site.kind == "assign" and site.name in seen.variables[site]:
        hooks = [partial(_with_variable, op.add, site.name)]
    if site.kind in ("name", "undefined", "constant"):
        whole = seen.first.get(site.operator) if site.operator and site.kind == "constant" else None
        shape = getattr(whole and whole.result, "shape", None)  # a number may stand for an array
        for name, other in seen.variables[site].items():
            fits = _is_same_kind(value, other) or (shape and getattr(other, "shape", ()) == shape)
            if name != site.name and (site.kind == "undefined" or fits):
                hooks.append(partial(_with_variable, lambda _own, other: other, name))
            if site.kind == "constant" and type(value) is int and value > 1 and _has_length(other):
                hooks.append(partial(_with_variable, lambda _own, other: len(other), name))
    if site.kind == "name" and type(value) is int:  # an index where its item is meant
        lists = (name for name, other in seen.variables[site].items() if _has_length(other))
        hooks += [partial(_with_variable, lambda i, items: items[i], name) for name in lists]
    if site.kind in ("name", "value", "call") and getattr(value, "ndim", 0) == 2:
        hooks.append(_then(site, np.transpose))
    if site.kind in ("assign", "return") and isinstance(value, tuple) and len(value) == 2:
        hooks += [lambda pair: pair[::-1], op.itemgetter(0), op.itemgetter(1)]
    yield from (({site: hook}, "") for hook in hooks)


def additions(event: Event, seen: Observation) -> Iterator[Candidate]:
    """The third round: one operation is added to a value."""
    site, value = event.site, event.result
    if not _gives_numbers(event):
        others = _ON_COLLECTIONS.get(type(value), []) if site.kind in _EXPRESSIONS else []
        yield from (({site: _then(site, change)}, "") for change in others)
        return
    changes = list(_ON_INTEGERS if isinstance(value, int | np.integer) else _ON_NUMBERS)
    if type(value) is int:  # it may have to wrap round
        written = (one.args[0] for one in seen.first.values() if one.site.kind == "constant")
        changes += [partial(_remainder, n) for n in set(written) if type(n) is int and n > 2]
    changes += _ON_ARRAYS if np.ndim(value) > 0 else []
    changes += _ON_TABLES if np.ndim(value) > 1 else []
    needless = _tried_on_the_whole(event, seen)
    yield from (({site: _then(site, change)}, "") for change in changes if change not in needless)


def terms(event: Event, seen: Observation) -> Iterator[Candidate]:
    """The last round: a value is combined with a variable, or with the length of one."""
    site, value = event.site, event.result
    if not _gives_numbers(event):
        return
    shape, lengths, needless = np.shape(value), set(), _tried_on_the_whole(event, seen)
    for name, other in seen.variables[site].items():
        combinations: list[Hook] = []
        if isinstance(other, NUMERIC) and np.shape(other) in ((), shape[-1:], shape):
            combinations += ARITHMETIC
        if site.kind != "name" and _has_length(other) and len(other) not in lengths:
            lengths.add(len(other))
            combinations += _BY_LENGTH
        if type(value) is int and _has_length(other):
            combinations.append(lambda a, b: a % max(len(b), 1))
        for combine in (one for one in combinations if one not in needless):
            yield {site: _then(site, partial(_with_variable, combine, name))}, ""


def _tried_on_the_whole(event: Event, seen: Observation) -> Collection[Hook]:
    """The changes to an operand that come to the same as a change to its operator's result."""
    whole = event.site.operator and seen.first.get(event.site.operator)
    if not whole or whole.site in seen.edit or not isinstance(whole.result, np.ndarray | float):
        return ()
    is_broadcast = np.shape(event.result) not in ((), np.shape(whole.result))
    return () if is_broadcast else _SAME_ON_THE_WHOLE.get(whole.site.original, ())


def made_nan(event: Event) -> Edit:
    """An edit that turns a site's value into NaN, which then shows where that value goes."""
    return {event.site: _then(event.site, lambda value: value * np.nan)}


def _other_operators(event: Event) -> Iterator[Hook]:
    original = event.site.original
    products = [op.matmul] if _are_arrays(event.args) else []
    others = (*ARITHMETIC, *products, _power, lambda a, _b: a, lambda _a, b: b)
    yield from (other for other in others if other is not original)
    if original not in (op.add, op.mul):
        yield lambda a, b: _safe_operator(event.site)(b, a)
    if original in (op.pow, op.truediv) and any(np.ndim(one) == 2 for one in event.args):
        yield lambda a, b: np.linalg.inv(a if np.ndim(a) else b)  # for `A ** -1` or `1 / A`
    if original in (op.mul, op.matmul):
        yield np.outer
    if original in (op.and_, op.or_, op.mod, op.floordiv, op.truediv):
        yield from (op.and_, op.or_, op.mod, op.floordiv)


def _safe_operator(site: Site) -> Hook:
    return _power if site.original is op.pow else site.original


def _regroupings(outer: Site) -> Iterator[Edit]:
    """Move the brackets: `(a * b) + c` to `a * (b + c)`, and the other way about."""

    # The inner operator only passes its two operands on, and the outer one combines all three.
    def hold(*operands: Any) -> tuple[Any, ...]:
        return operands

    def to_the_right(inner: Site, held: Any, c: Any) -> Any:
        return _safe_operator(inner)(held[0], _safe_operator(outer)(held[1], c))

    def to_the_left(inner: Site, a: Any, held: Any) -> Any:
        return _safe_operator(inner)(_safe_operator(outer)(a, held[0]), held[1])

    for inner, move in zip(outer.operands, (to_the_right, to_the_left), strict=True):
        if outer.kind == "operator" and inner and inner.kind == "operator":
            yield {inner: hold, outer: partial(move, inner)}


def _other_constants(value: float) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    near = [value + 1, value - 1, 0, 1, 2, -value, value * 2, value / 2, abs(value) ** 0.5]
    if value == 0:  # the start of a search for the greatest or the least
        near += [-math.inf, math.inf]
    return [new for new in dict.fromkeys(near) if new != value]


def _remainder(divisor: int, value: int) -> int:
    return value % divisor


def _among_all(position: int, selection: Any) -> Any:
    """Where an entry is in the whole, from where it is among those that a mask or a list chose."""
    chosen = np.asarray(selection)
    return (np.flatnonzero(chosen) if chosen.dtype == bool else chosen)[position]


def _then(site: Site, change: Hook) -> Hook:
    """The site's own operation, followed by a change to its value."""
    return lambda *args, **kwargs: change(site.original(*args, **kwargs))


def _with_variable(combine: Hook, name: str, value: Any = None) -> Any:
    """Combine a value with a variable of the student's function that is running."""
    frame: Any = sys._getframe(1)
    while HOOKS not in frame.f_globals:
        frame = frame.f_back
    return combine(value, frame.f_locals[name])


def _is_same_kind(value: Any, other: Any) -> bool:
    if isinstance(value, NUMERIC):
        return isinstance(other, NUMERIC) and (np.ndim(value) == 0) == (np.ndim(other) == 0)
    return type(value) is type(other) and not callable(value)


def _gives_numbers(event: Event) -> bool:
    return event.site.kind in _EXPRESSIONS and isinstance(event.result, NUMERIC)


def _are_arrays(operands: tuple[Any, ...]) -> bool:
    return all(getattr(operand, "ndim", 0) for operand in operands)


def _holds_lists(value: list[Any]) -> bool:
    return bool(value) and isinstance(value[0], np.ndarray | list)


def _has_length(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim > 0)
