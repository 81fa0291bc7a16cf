"""`mldrills.json`: which of an nbgrader course's assignments are ours, on the instructor's word."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.errors import InputError
from grader.files import write_file

FILE = "mldrills.json"
FORMAT = 1


@dataclass(frozen=True)
class Entry:
    course: str  # its folder: absolute, or relative to the nbgrader course
    language: str
    release: str  # the salt of the draw that the notebook shows
    digest: str  # of the source notebook as written, so that an instructor's edits are not lost


def read_registry(folder: Path) -> dict[str, Entry]:
    path = folder / FILE
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != FORMAT:
            raise InputError(f"{path} has format {record['format']}.", "Upgrade mldrills.")
        return {name: Entry(**entry) for name, entry in record["assignments"].items()}
    except FileNotFoundError:
        return {}
    except (AttributeError, KeyError, TypeError, ValueError):
        fix = "Restore it, or delete it and run `mldrills nbgrader` again for each assignment."
        raise InputError(f"{path} is damaged.", fix) from None


def write_registry(folder: Path, entries: dict[str, Entry]) -> None:
    record = {"format": FORMAT, "assignments": {k: asdict(entry) for k, entry in entries.items()}}
    write_file(folder / FILE, json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def cell_id(topic: str, function: str | None = None) -> str:
    """Of the test cell for a function, or a topic's typed answers. nbgrader allows ASCII only."""
    if function is None:
        return f"answers-{topic}"
    return "test-" + (function if function.isascii() else function.encode("punycode").decode())
