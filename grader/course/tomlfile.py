"""A TOML file as a validated record, with errors that give the file, the line and the fix."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from grader.errors import CourseError
from grader.files import to_text

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails


class Table(BaseModel):
    """The base class of a TOML table's model: read-only, and with no unknown keys."""

    # A misspelt key must not quietly leave a default in force.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


T = TypeVar("T", bound=BaseModel)


def read_toml(path: Path, model: type[T]) -> T:
    """Read a TOML file as `model`. Raises `CourseError` for the first fault in it."""
    text = to_text(path.read_bytes())
    if text is None:
        raise CourseError.at(path, None, "this is not a text file.", "Save it as UTF-8.")
    try:
        return model.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        fix = 'Mend the TOML there: text goes in "quotes", and each key stands once.'
        raise CourseError.at(path, int(line[1]) if line else None, f"{error}.", fix) from None
    except ValidationError as error:
        # A misspelt key is reported as both unknown and missing. The first is more helpful.
        first = min(error.errors(), key=lambda entry: entry["type"] != "extra_forbidden")
        raise _explain(path, text, model, first) from None


def _explain(path: Path, text: str, model: type[BaseModel], error: "ErrorDetails") -> CourseError:
    keys = [key for key in error["loc"] if isinstance(key, str) and "[" not in key]
    name = ".".join(keys)
    line = _line_of(text, error["loc"])
    if error["type"] == "missing":
        return CourseError.at(path, line, f"`{name}` is missing.", f"Add `{keys[-1]} = ...`.")
    if error["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        tables = [schema, *schema.get("$defs", {}).values()]
        known = [key for table in tables for key in table.get("properties", ())]
        close = difflib.get_close_matches(keys[-1].lower(), known, n=1)
        if close == keys[-1:]:
            fix = "Move it to the table that it belongs to."
        else:
            fix = f"Did you mean `{close[0]}`?" if close else "Remove it."
        return CourseError.at(path, line, f"`{name}` is not a setting.", fix)
    reason = error["msg"].removeprefix("Value error, ").rstrip(".")
    if error["type"] == "tuple_type":
        reason = 'Write a list, in brackets: ["one", "two"]'
    if not keys:
        return CourseError.at(path, None, f"{reason}.", "Change it and run the command again.")
    return CourseError.at(
        path, line, f"`{name}` cannot be {error['input']!r}.", f"{reason[0].upper()}{reason[1:]}."
    )


def _line_of(text: str, keys: Sequence[str | int]) -> int | None:
    """The line of a nested key, found by looking for each key after the one that holds it."""
    start = None
    for outer, key in pairwise(["", *keys]):
        if isinstance(key, int):  # which of several [[blocks]]
            blocks = re.finditer(rf"(?m)^[ \t]*\[\[ *{re.escape(str(outer))} *\]\]", text)
            start = next((block.start() for block in islice(blocks, key, None)), start)
            continue
        pattern = re.compile(rf"(?m)^[^#\n]*?\b{re.escape(key)}\b[\"']?\s*[=.\]]")
        if found := pattern.search(text, start or 0):
            start = found.start()
    return None if start is None else text.count("\n", 0, start) + 1
