"""The list of files that a command wrote in a folder, by which its next run knows its own."""

from dataclasses import dataclass
from pathlib import Path

from grader.course.jsonfile import read_json, write_json
from grader.errors import InputError

FORMAT = 1
Digests = dict[str, list[str]]  # by a file's path in the folder


@dataclass(frozen=True)
class _Manifest:
    files: Digests


def read_manifest(path: Path) -> Digests:
    """The files that are listed at `path`, or none if it does not exist."""
    damaged = InputError(f"{path} is damaged.", "Name another folder with --out.")
    return read_json(path, _Manifest, FORMAT, damaged).files if path.exists() else {}


def write_manifest(path: Path, *runs: Digests) -> None:
    """List the files of these runs.

    While files are being replaced, list both the old run and the new. The run after an
    interrupted one then knows every file.
    """
    files: Digests = {}
    for run in runs:
        for name, digests in run.items():
            files.setdefault(name, []).extend(digests)
    write_json(path, FORMAT, files=files)
