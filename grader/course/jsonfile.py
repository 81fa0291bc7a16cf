"""JSON files that mldrills stores, each with the number of its format."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from grader.errors import InputError
from grader.files import write_file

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


def write_json(path: Path, version: int, **fields: object) -> None:
    """Write a file of format `version`. Its keys are sorted, so that its diffs are small."""
    write_file(path, json.dumps({"format": version, **fields}, indent=1, sort_keys=True) + "\n")
