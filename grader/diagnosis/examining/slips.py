"""Slips of Python and numpy that show in a failing run, whatever the exercise is about."""

import math
import operator as op
from collections.abc import Iterator
from itertools import chain
from types import BuiltinMethodType, ModuleType
from typing import Any

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.values import as_floats, flattened, is_finite
from grader.diagnosis.examining.report import Remark
from grader.diagnosis.examining.sites import ARITHMETIC
from grader.diagnosis.examining.traced import (
    READ_THEIR_CALLER,
    Event,
    Observation,
    Traced,
    is_unfinished,
)
from grader.records.calls import Place
from grader.records.plain import is_pandas

_IN_PLACE = ("sort", "reverse", "append", "extend", "insert", "remove", "update", "add", "fill")


def certain_slips(traced: Traced, case: Case, seen: Observation) -> Iterator[Remark]:
    """Slips that are the cause of this failure, as the run itself shows."""
    if seen.failure and (name := _cause_of_crash(seen.failure)):
        yield _at(name, seen.failure)
    error = seen.error
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType) and error.name:
        calls = [site for site in traced.sites if site.name == error.name and not seen.counts[site]]
        yield from (Remark("no_such_name", one.place, one.name) for one in calls[:1])
    for event in seen.first.values():
        site = event.site
        if site.kind == "return" and _is_early_exit(traced, event):
            yield _at("early_return", event)
        if any(site.place in one.always_true for one in traced.definitions.values()):
            yield _at("always_true", event)._replace(name="")
        if site.original is op.xor and event.result is None:  # it raised, as it does on floats
            yield _at("caret", event)
    read_as_none = {e.site.name for e in seen.events if e.site.kind == "name" and e.result is None}
    for user, made in chain(*(_operations_behind(kind, seen) for kind in ("assign", "return"))):
        if user.site.kind == "return":
            is_used = seen.result is None or error is not None
        else:  # without a name, it is put into a container
            is_used = user.site.name in read_as_none or not user.site.name
        if is_used and _works_in_place(made) and case.expected is not None:
            yield _at("gives_none", made)
    if seen.failure and isinstance(error, TypeError):
        yield from _uncalled_methods(seen, seen.failure)
    last = seen.events[-1] if seen.events else None
    if last and last.site.kind == "end" and seen.result is None and case.expected is not None:
        yield _at("no_return", last)


def likely_slips(traced: Traced, case: Case, seen: Observation) -> Iterator[Remark]:
    """Where the run first went wrong. The cause may lie earlier, so a repair says more."""
    if is_unfinished(seen.result):
        return
    for statement, made in _operations_behind("statement", seen):
        if _only_gives_a_value(made, traced.name):
            yield _at("discarded", statement)
    for site, event in seen.first.items():
        if site.kind == "statement" and isinstance(event.result, BuiltinMethodType):
            yield Remark("not_called", site.place, event.result.__name__)
    for site in (one for one in seen.first if one.kind == "unary" and one.original is op.pos):
        if "=+ " in traced.line_of(site):
            yield Remark("plus_sign", site.place)
    found = flattened(seen.result)
    if is_finite(case.numbers) and found is not None and not is_finite(found):
        kept = traced.observe(case, {}, keep_values=True)  # an array may be filled after it is made
        origins = [event for event in kept.events if _loses_finiteness(event)]
        if origins:
            yield _at(_kind_of_infinity(origins[0], kept), origins[0])
    if seen.failure and isinstance(seen.failure.result, OverflowError):
        yield _at("overflow", seen.failure)
    elif seen.failure and not case.public:  # the feedback on a public check has the line already
        yield _at("raises", seen.failure)
    if found is not None and case.numbers is not None and found.size == 1 < case.numbers.size:
        reductions = [event for event in seen.first.values() if _reduces_to_one_number(event)]
        if len(reductions) == 1:
            yield _at("one_number_left", reductions[0])
    for event in seen.first.values():
        if event.site.original in ARITHMETIC and _spreads_to_a_table(event, case, found):
            yield _at("broadcast", event)
        if event.site.kind == "break" and _is_early_exit(traced, event):
            yield _at("early_break", event)


def _uncalled_methods(seen: Observation, failure: Event) -> Iterator[Remark]:
    """The methods that were read like attributes, and then made this operation fail."""
    operands = failure.args[1:] if failure.site.kind == "call" else failure.args
    methods = [one for one in operands if isinstance(one, BuiltinMethodType)]
    for site, event in seen.first.items():
        is_method = site.kind == "value" and isinstance(event.result, BuiltinMethodType)
        if is_method and event.result in methods:
            yield _at("not_called", event)


def _operations_behind(kind: str, seen: Observation) -> Iterator[tuple[Event, Event]]:
    """Each statement of this kind, with the call or operator that gave its value."""
    for site, event in seen.first.items():
        inner = site.operands[0] if site.kind == kind else None
        if inner and inner.kind in ("call", "operator", "comparison") and inner in seen.first:
            yield event, seen.first[inner]


def _works_in_place(event: Event) -> bool:
    owner = getattr(event.args[0], "__self__", None)
    return event.site.name in _IN_PLACE and isinstance(owner, list | dict | set | np.ndarray)


def _only_gives_a_value(event: Event, exercise: str) -> bool:
    """Whether an operation changes nothing, so that its value is all that it is good for."""
    if event.site.kind != "call":
        return True
    function, value = event.args[0], event.result
    owner = getattr(function, "__self__", None)
    if isinstance(owner, str) or function is sorted:
        return True
    if getattr(function, "__name__", "") == exercise:  # it calls itself
        return value is not None and not any(value is one for one in event.args)
    is_numpy = str(getattr(function, "__module__", "")).startswith("numpy")
    is_new = not any(value is one for one in (*event.args, *event.kwargs.values()))
    is_array = isinstance(value, np.ndarray) or is_pandas(value)
    has_no_effect = is_numpy or isinstance(owner, np.ndarray) or is_pandas(owner)
    return is_array and is_new and has_no_effect and event.site.name != "pop"


def unused_names(traced: Traced) -> Iterator[Remark]:
    """Variables that are worked out and never read, and then arguments that are never read."""
    definition = traced.definitions[traced.name]
    if definition.read.intersection(READ_THEIR_CALLER):  # which can use any name unseen
        return
    for variable, place in definition.assigned:
        if variable not in definition.read and len(variable) > 1 and variable[0] != "_":
            yield Remark("unused", place, variable)
    for parameter in definition.parameters:
        if parameter not in definition.read:
            yield Remark("ignored", Place(definition.place.source), parameter)


def _at(kind: str, event: Event) -> Remark:
    return Remark(kind, event.site.place, event.site.name)


def _is_early_exit(traced: Traced, event: Event) -> bool:
    return any(event.site.place in one.early_exits for one in traced.definitions.values())


def _cause_of_crash(event: Event) -> str:
    site, error = event.site, event.result
    has_array = any(getattr(arg, "size", 1) > 1 for arg in event.args)
    function = event.args[0] if site.kind == "call" else None
    if site.kind == "chain" and has_array:
        return "chain"
    if site.kind in ("if", "unary") and has_array and isinstance(error, ValueError):
        return "truth"
    if any(function is one for one in (np.max, np.min, np.amax, np.amin)) and len(event.args) == 3:
        return "axis_argument"
    if (function is max or function is min) and len(event.args) > 2 and has_array:
        return "one_number"
    if getattr(function, "__self__", None) is math and has_array and isinstance(error, TypeError):
        return "one_number"
    if site.kind == "update" and "Cannot cast ufunc" in str(error):
        return "integers_updated"
    return ""


def _loses_finiteness(event: Event) -> bool:
    if event.site.kind not in ("operator", "update", "call") or event.site.name == "float":
        return False
    result = as_floats(event.result)
    if result is None or is_finite(result):
        return False
    inputs = map(as_floats, (*event.args, getattr(event.args[0], "__self__", None)))
    return all(one is None or is_finite(one) for one in inputs)


def _kind_of_infinity(event: Event, seen: Observation) -> str:
    name, last = event.site.name, as_floats(event.args[-1])
    if name.startswith("log") and last is not None and (last >= 0).all():
        powers = (as_floats(e.result) for e in seen.events if e.site.name == "exp")
        underflows = any(one is not None and not one.all() for one in powers)
        return "underflow" if underflows else "log_of_zero"
    if name.startswith(("log", "sqrt")) and last is not None and (last < 0).any():
        return "negative_argument"
    if event.site.original in (op.truediv, op.itruediv) and last is not None and not last.all():
        return "division_by_zero"
    return "not_a_number" if np.isnan(event.result).any() else "overflow"


def _reduces_to_one_number(event: Event) -> bool:
    if event.site.kind not in ("call", "operator") or not isinstance(event.result, np.floating):
        return False
    inputs = (*event.args, getattr(event.args[0], "__self__", None))
    return any(isinstance(one, np.ndarray) and one.size > 1 for one in inputs)


def _spreads_to_a_table(event: Event, case: Case, found: Any) -> bool:
    """Whether a column met a flat array of its length, and the result has too many entries."""
    shapes: list[Any] = sorted((getattr(arg, "shape", ()) for arg in event.args), key=len)
    length = shapes[0][0] if len(shapes[0]) == 1 else 0
    is_too_large = found is not None and case.numbers is not None and found.size > case.numbers.size
    return length > 1 and shapes[1] == (length, 1) and is_too_large
