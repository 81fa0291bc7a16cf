"""The calls that may have been meant in place of the one that is written."""

import builtins
import itertools
import math
import operator as op
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from grader.diagnosis.cases.values import NUMERIC
from grader.diagnosis.examining.sites import Hook
from grader.diagnosis.examining.traced import Event

# Functions and methods that are taken for one another.
_FAMILIES = [
    family.split()
    for family in (
        "sum mean prod max min cumsum",
        "mean median std var",
        "max maximum argmax",
        "min minimum argmin",
        "maximum minimum",
        "argmax argmin",
        "any all",
        "log log2 log10 log1p exp",
        "sqrt square abs",
        "sin cos tan tanh",
        "floor ceil round int",
        "dot outer multiply",
        "zeros ones eye",
        "zeros_like ones_like",
        "sort argsort",
        "hstack vstack column_stack",
        "triu tril",
        "append extend",
        "array_split split",
        "combinations permutations combinations_with_replacement",
        "transform fit_transform",
        "predict decision_function predict_proba",
        "lower upper",
        "strip lstrip rstrip",
        "keys values items",
    )
]


def other_calls(event: Event) -> Iterator[Hook]:
    """Hooks that call a related function, or this one with other arguments, or leave it out."""
    function, *args = event.args
    name, owner = event.site.name, getattr(function, "__self__", None)
    is_method = owner is not None and not isinstance(owner, ModuleType)
    for other in dict.fromkeys(n for family in _FAMILIES if name in family for n in family):
        if other == name:
            continue
        if is_method and hasattr(owner, other):
            yield partial(_other_method, other)
        elif not is_method:
            modules = (np, builtins, math, itertools)
            found = next((getattr(one, other) for one in modules if hasattr(one, other)), None)
            yield partial(_other_function, found)
    if is_method or args:  # leave the call out
        yield lambda f, *a, **_k: f.__self__ if is_method else a[0]
    if args and (is_method or len(args) > 1):  # leave the last argument out
        yield lambda f, *a, **k: f(*a[:-1], **k)
    if len(args) >= 2:
        yield partial(_exchanged, 0)
    if len(args) >= 3:
        yield partial(_exchanged, len(args) - 2)
    for key in event.kwargs:
        yield partial(_without_option, key)
    subject = owner if is_method else args[0] if args else None
    if isinstance(subject, np.ndarray) and isinstance(event.result, NUMERIC):
        is_reduction = subject.ndim > max(1, np.ndim(event.result))
        for axis in range(subject.ndim) if is_reduction else ():
            yield partial(_with_options, {"axis": axis})
            yield partial(_with_options, {"axis": axis, "keepdims": True})
    if name in ("std", "var", "cov"):
        yield from (partial(op.call, ddof=ddof) for ddof in (0, 1))
    if name == "len":
        yield from (lambda _f, a: np.shape(a)[-1], lambda _f, a: np.size(a))
    if name == "range":
        yield lambda _f, *a: range(1, *a) if len(a) == 1 else range(*a[1:])


def _other_function(other: Any, _function: Hook, /, *args: Any, **kwargs: Any) -> Any:
    return other(*args, **kwargs)


def _exchanged(at: int, function: Hook, /, *args: Any, **kwargs: Any) -> Any:
    return function(*args[:at], args[at + 1], args[at], *args[at + 2 :], **kwargs)


def _other_method(name: str, method: Any, /, *args: Any, **kwargs: Any) -> Any:
    return getattr(method.__self__, name)(*args, **kwargs)


def _without_option(name: str, function: Hook, /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **{key: value for key, value in kwargs.items() if key != name})


def _with_options(options: dict[str, Any], function: Hook, /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs | options)
