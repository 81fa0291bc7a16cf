"""A stored JSON file as a validated record."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from grader.errors import InputError

T = TypeVar("T")


def read_json(path: Path, record: type[T], version: int, damaged: InputError) -> T:
    """Read a file of format `version` as a `record`. Raises `damaged` if it is not valid."""
    try:
        data = json.loads(path.read_bytes())
        if (found := data.pop("format")) != version:
            raise InputError(
                f"{path} has format {found}, and this mldrills reads format {version}.",
                "Upgrade mldrills.",
            )
        return TypeAdapter(record).validate_python(data)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise damaged from None
