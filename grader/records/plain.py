"""Plain data, the only thing that crosses between student code and the grader.

Decoding builds numbers, strings, dates, arrays, pandas tables, lists, tuples and dicts and nothing
else, so a value cannot bring its own idea of equality, or any code, with it. Any other value stays
where it is, and only a reference to it crosses.
"""

import json
import math
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from grader.records.frames import put_together, take_apart

MAX_DEPTH = 16
_DTYPES = {"b": "?", "i": "<i8", "u": "<i8", "f": "<f8"}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


# `Refer` gives the reference that stands for an object. `Resolve` turns it back into a value.
Refer = Callable[[Any], list[Any]]
Resolve = Callable[..., Any]


class Opaque:
    """Stands for a value that is not plain data. It equals nothing."""

    def __init__(self, type_name: str) -> None:
        self._type_name = type_name[:60]

    def __repr__(self) -> str:
        return f"<{self._type_name}>"


def type_name(value: object) -> str:
    """What to call a value that is not plain data."""
    return value._type_name if isinstance(value, Opaque) else type(value).__name__


def is_pandas(value: object) -> bool:
    """Whether this is a DataFrame, Series, Index or Categorical. It never imports pandas."""
    pandas = sys.modules.get("pandas")
    kinds = ("DataFrame", "Series", "Index", "Categorical")
    return pandas is not None and isinstance(value, tuple(getattr(pandas, kind) for kind in kinds))


def encode(value: object, refer: Refer | None = None) -> bytes:
    """Serialise a value as JSON. `refer` is asked about whatever is not plain data."""
    return _to_json(_pack(value, 0, refer)).encode()


def decode(data: bytes, resolve: Resolve | None = None, *, text_arrays: bool = False) -> Any:
    """The value in `data`, with fresh writable arrays. Raises ValueError on anything else.

    `resolve` is called with what `refer` gave; without it, such a value is `Opaque`. An array of
    strings is a list, unless `text_arrays` is set.
    """
    try:
        return _unpack(json.loads(data.decode()), 0, resolve, text_arrays)
    except Exception as error:  # pandas has errors of its own
        raise ValueError("not plain data") from error


def _pack(value: Any, depth: int, refer: Refer | None) -> Any:
    kind = type(value)
    if value is None or kind in (bool, float, str) or (kind is int and value.bit_length() < 64):
        return value
    if depth > MAX_DEPTH:
        return {"opaque": type_name(value)}
    if kind is np.ndarray and value.dtype.kind in _DTYPES:
        data = value.astype(_DTYPES[value.dtype.kind], copy=False).tobytes()
        return {"array": [value.dtype.kind, value.shape, b2a_base64(data, newline=False).decode()]}
    depth += 1
    if isinstance(value, list | range):
        return [_pack(entry, depth, refer) for entry in value]
    if isinstance(value, tuple):
        return {"tuple": [_pack(entry, depth, refer) for entry in value]}
    if isinstance(value, Mapping):
        return {
            "dict": [[_pack(k, depth, refer), _pack(v, depth, refer)] for k, v in value.items()]
        }
    return _pack_other(value, depth, refer)


def _pack_other(value: Any, depth: int, refer: Refer | None) -> Any:
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, Integral) and not isinstance(value, np.timedelta64):
        whole = int(value)
        if whole.bit_length() < 1024:
            return whole
        return math.inf if whole > 0 else -math.inf
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, set | frozenset):
        return _pack(sorted(value, key=lambda entry: (isinstance(entry, str), entry)), depth, refer)
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return None
    if isinstance(value, date):
        return {"time" if isinstance(value, datetime) else "date": value.isoformat()}
    if isinstance(value, timedelta):
        return {"seconds": value.total_seconds()}
    if is_pandas(value):
        return {"pandas": _pack(take_apart(value), depth, refer)}
    if hasattr(type(value), "__array__") and not isinstance(value, Opaque):  # a tensor, say
        array = np.asarray(value)
        if array.dtype.kind in _DTYPES:
            return _pack(array, depth, refer)
        if array.dtype.kind == "U":
            return {"text": array.tolist()}
        if array.dtype.kind == "O":
            return _pack(array.tolist(), depth, refer)
    if refer is None:
        return {"opaque": type_name(value)}
    return {"reference": _pack([type_name(value), *refer(value)], depth, refer)}


def _unpack(value: Any, depth: int, resolve: Resolve | None, text_arrays: bool) -> Any:
    if type(value) not in (list, dict):
        return value
    if depth > 2 * MAX_DEPTH:
        raise ValueError("nested too deeply")

    def inner(entry: Any) -> Any:
        return _unpack(entry, depth + 1, resolve, text_arrays)

    if type(value) is list:
        return list(map(inner, value))
    ((tag, content),) = value.items()
    match tag:
        case "array":
            kind, shape, data = content
            return np.frombuffer(bytearray(a2b_base64(data)), _DTYPES[kind]).reshape(shape)
        case "tuple":
            return tuple(map(inner, content))
        case "dict":
            return {inner(key): inner(entry) for key, entry in content}
        case "text":
            return np.array(content) if text_arrays else inner(content)
        case "time" | "date":
            return (datetime if tag == "time" else date).fromisoformat(content)
        case "seconds":
            return timedelta(seconds=content)
        case "pandas":
            return put_together(*inner(content))
        case "reference":
            return resolve(*inner(content)) if resolve else Opaque(str(content[0]))
        case "opaque":
            return Opaque(str(content))
    raise ValueError(f"unknown tag {tag!r}")
