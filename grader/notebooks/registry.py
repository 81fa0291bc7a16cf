"""`mldrills.json`, which lists the assignments of an nbgrader course that mldrills grades."""

from dataclasses import asdict, dataclass
from pathlib import Path

from grader.course.jsonfile import read_json, write_json
from grader.errors import InputError

FILE = "mldrills.json"
FORMAT = 1


@dataclass(frozen=True)
class Registration:
    """The course and release that one nbgrader assignment was made from."""

    course: str  # its folder: absolute, or relative to the nbgrader course
    language: str
    release: str  # the salt of the draw that the notebook shows
    digest: str  # of the source notebook as written, so that an instructor's edits are not lost
    secret: str | None = None  # the digest of the secret that it was last graded with


@dataclass(frozen=True)
class _Registry:
    assignments: dict[str, Registration]


def read_registry(folder: Path) -> dict[str, Registration]:
    """Return the registrations by assignment. A missing file means that there are none."""
    path = folder / FILE
    fix = "Restore it, or delete it and run `mldrills nbgrader` again for each assignment."
    damaged = InputError(f"{path} is damaged.", fix)
    return read_json(path, _Registry, FORMAT, damaged).assignments if path.exists() else {}


def write_registry(folder: Path, entries: dict[str, Registration]) -> None:
    """Replace the registry with these entries."""
    records = {name: asdict(entry) for name, entry in entries.items()}
    write_json(folder / FILE, FORMAT, assignments=records)
