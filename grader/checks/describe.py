"""Values and calls as a student would type them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader.records.calls import Call
from grader.records.plain import decode, is_pandas

_LONGEST = 300


def _to_six_digits(number: float) -> float:
    return float(f"{number:.6g}")


def as_argument(number: float, digits: int = 6) -> float:
    """A number with few digits, unless that would hide that it just misses a round one."""
    short = float(f"{number:.{digits}g}")
    return float(f"{number:.15g}") if short == float(f"{number:.3g}") else short


def show(value: Any, rounded: Callable[[float], float] = _to_six_digits) -> str:
    """A value as short text for feedback."""
    text = _show(value, rounded)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]} ..."


def show_call(call: Call) -> str:
    """A call as text, such as `f([1, 2], k=3)`."""
    args, kwargs = decode(call.arguments)
    subject, as_text = call.subject or call.function, partial(show, rounded=as_argument)
    return as_code(call.operation, subject, args, kwargs, as_text)


def as_code(
    operation: str, subject: str, args: Any, kwargs: Any, as_text: Callable[[Any], str]
) -> str:
    """An operation on `subject` as Python code. `as_text` writes each argument."""
    arguments = [*map(as_text, args), *(f"{key}={as_text(one)}" for key, one in kwargs.items())]
    listed = ", ".join(arguments)
    if operation in ("get", "set"):
        return " = ".join([f"{subject}.{args[0]}", *arguments[1:]])
    forms = {
        "item": f"{subject}[{listed}]",
        "length": f"len({subject})",
        "list": f"list({subject})",
        "classes": f"type({subject}).mro()",
    }
    return forms.get(operation, f"{subject}({listed})")


def _show(value: Any, rounded: Callable[[float], float]) -> str:
    inner = partial(_show, rounded=rounded)
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if isinstance(value, float):
        return repr(rounded(value))
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        value = value.tolist()
    if isinstance(value, np.ndarray):
        floats: Any = {"float_kind": lambda x: re.sub(r"\.0$", ".", inner(x))}
        text = np.array2string(value, separator=",", threshold=40, edgeitems=2, formatter=floats)
        return re.sub(r"\s+", "", text).replace(",", ", ")
    if isinstance(value, list | tuple):
        inside = ", ".join(map(inner, value[:20])) + (", ..." if len(value) > 20 else "")
        if isinstance(value, tuple) and len(value) == 1:
            inside += ","
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, dict):
        pairs = [f"{inner(k)}: {inner(v)}" for k, v in list(value.items())[:20]]
        return "{" + ", ".join(pairs) + (", ...}" if len(value) > 20 else "}")
    if is_pandas(value):
        return _show_pandas(value, inner)
    return repr(value)


def _show_pandas(value: Any, inner: Callable[[Any], str]) -> str:
    kind = type(value).__name__
    if kind not in ("DataFrame", "Series"):
        return f"{kind}({inner(value[:21].tolist())})"
    start = value.head(21 if value.size <= 40 else 2)  # so that a large one shows many columns
    entries = start.tolist() if kind == "Series" else {k: v.tolist() for k, v in start.items()}
    rest = f"index={inner(start.index.tolist())}" if value.size <= 40 else "..."
    return f"{kind}({inner(entries)}, {rest})"
