"""Plain data, the only thing that crosses between student code and the grader.

Decoding builds numbers, strings, arrays, lists, tuples and dicts and nothing else, so a value
cannot bring its own idea of equality, or any code, with it.
"""

import json
import math
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_DEPTH = 16
_DTYPES = {"b": "?", "i": "<i8", "u": "<i8", "f": "<f8"}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True, eq=False)
class Opaque:
    """Stands for a value that is not plain data. It equals nothing."""

    type_name: str


def encode(value: object) -> bytes:
    """Serialise a value as JSON. Whatever is not plain data will decode as `Opaque`."""
    return _to_json(_pack(value, 0)).encode()


def decode(data: bytes) -> Any:
    """The value in `data`, with fresh writable arrays. Raises ValueError on anything else."""
    try:
        return _unpack(json.loads(data.decode()), 0)
    except (KeyError, OverflowError, RecursionError, TypeError) as error:
        raise ValueError("not plain data") from error


def _pack(value: Any, depth: int) -> Any:
    if value is None or type(value) in (bool, float, str):
        return value
    if depth > MAX_DEPTH:
        return {"opaque": type(value).__name__}
    if type(value) is np.ndarray and value.dtype.kind in _DTYPES:
        data = value.astype(_DTYPES[value.dtype.kind], copy=False).tobytes()
        return {"array": [value.dtype.kind, value.shape, b2a_base64(data, newline=False).decode()]}
    if isinstance(value, list | range):
        return [_pack(entry, depth + 1) for entry in value]
    if isinstance(value, tuple):
        return {"tuple": [_pack(entry, depth + 1) for entry in value]}
    if isinstance(value, Mapping):
        return {"dict": [[_pack(k, depth + 1), _pack(v, depth + 1)] for k, v in value.items()]}
    return _pack_other(value, depth)


def _pack_other(value: Any, depth: int) -> Any:
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        whole = int(value)
        if whole.bit_length() < 1024:
            return whole
        return math.inf if whole > 0 else -math.inf
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, set | frozenset):
        return _pack(sorted(value, key=lambda entry: (isinstance(entry, str), entry)), depth)
    if hasattr(type(value), "__array__"):  # np.matrix, pandas, tensors, arrays of objects
        array = np.asarray(value)
        if array.dtype.kind in _DTYPES:
            return _pack(array, depth)
        if array.dtype.kind in "OU":
            return _pack(array.tolist(), depth + 1)
    return {"opaque": type(value).__name__}


def _unpack(value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH + 1:
        raise ValueError("nested too deeply")
    if type(value) is list:
        return [_unpack(entry, depth + 1) for entry in value]
    if type(value) is not dict:
        return value
    ((tag, content),) = value.items()
    if tag == "array":
        kind, shape, data = content
        return np.frombuffer(bytearray(a2b_base64(data)), _DTYPES[kind]).reshape(shape)
    if tag == "tuple":
        return tuple(_unpack(entry, depth + 1) for entry in content)
    if tag == "dict":
        return {_unpack(k, depth + 1): _unpack(v, depth + 1) for k, v in content}
    if tag == "opaque":
        return Opaque(str(content)[:60])
    raise ValueError(f"unknown tag {tag!r}")
