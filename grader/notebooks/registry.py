"""`mldrills.json`: which of an nbgrader course's assignments are ours, on the instructor's word."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.course.jsonfile import read_json
from grader.errors import InputError
from grader.files import write_file

FILE = "mldrills.json"
FORMAT = 1


@dataclass(frozen=True)
class Registration:
    course: str  # its folder: absolute, or relative to the nbgrader course
    language: str
    release: str  # the salt of the draw that the notebook shows
    digest: str  # of the source notebook as written, so that an instructor's edits are not lost


@dataclass(frozen=True)
class _Registry:
    assignments: dict[str, Registration]


def read_registry(folder: Path) -> dict[str, Registration]:
    path = folder / FILE
    fix = "Restore it, or delete it and run `mldrills nbgrader` again for each assignment."
    damaged = InputError(f"{path} is damaged.", fix)
    return read_json(path, _Registry, FORMAT, damaged).assignments if path.exists() else {}


def write_registry(folder: Path, entries: dict[str, Registration]) -> None:
    record = {"format": FORMAT, "assignments": {k: asdict(entry) for k, entry in entries.items()}}
    write_file(folder / FILE, json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def cell_id(topic: str, function: str | None = None) -> str:
    """Of the test cell for a function, or a topic's typed answers. nbgrader allows ASCII only."""
    if function is None:
        return f"answers-{topic}"
    return "test-" + (function if function.isascii() else function.encode("punycode").decode())
