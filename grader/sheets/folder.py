"""The output folder. A run replaces only the files that an earlier run wrote."""

import hashlib
import json
import os
import shutil
import tempfile
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.course.jsonfile import read_json
from grader.errors import InputError
from grader.files import write_file
from grader.overwriting import may_overwrite, require_overwritable
from grader.sheets.blanks import BLANKS

RECORD = ".mldrills-sheets.json"
FORMAT = 1
_FOLDERS = ("sheets", "keys")


@dataclass(frozen=True)
class _Record:
    # Each file that we wrote, with its digest. While being replaced, it has the old and the new.
    files: dict[str, list[str]]


@contextmanager
def replacing(out: Path, names: Collection[str]) -> Iterator[Path]:
    """Yield a draft folder to write `names` in, and move them to `out` if the block succeeds."""
    _earlier_files(out, names)  # refuses before any work is done
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    out.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=out))
    try:
        for folder in _FOLDERS:
            (draft / folder).mkdir()
        yield draft
        _move(draft, out, names)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        for path in made:
            with suppress(OSError):  # it is empty only after a failure
                path.rmdir()


def _move(draft: Path, out: Path, names: Collection[str]) -> None:
    earlier = _earlier_files(out, names)  # again, since a file may have been edited meanwhile
    names = [n for n in names if n not in BLANKS or n in earlier or not os.path.lexists(out / n)]
    new = {_normalised(name): [_digest((draft / name).read_bytes())] for name in names}
    both = {name: [*digests] for name, digests in new.items()}
    for name, digests in earlier.items():
        both.setdefault(_normalised(name), []).extend(digests)
    _write_record(out, both)
    for name in earlier:
        (out / name).unlink()
    for folder in _FOLDERS:
        (out / folder).mkdir(exist_ok=True)
    for name in names:
        shutil.move(draft / name, out / name)
    _write_record(out, new)


def _earlier_files(out: Path, names: Collection[str]) -> dict[str, list[str]]:
    """Return the files of an earlier run, with their digests.

    Raises `InputError` if a file that someone else wrote or edited would be lost.
    """
    for folder in (out, *(out / name for name in _FOLDERS)):
        if folder.exists() and not folder.is_dir():
            raise InputError(
                f"{folder} is a file, not a folder.", "Name another folder with --out."
            )
    record = out / RECORD
    damaged = InputError(f"{record} is damaged.", "Name another folder with --out.")
    recorded = read_json(record, _Record, FORMAT, damaged).files if record.exists() else {}
    wanted = {_normalised(name) for name in names}
    earlier = {}
    for path in sorted(path for folder in (".", *_FOLDERS) for path in (out / folder).glob("*")):
        name = path.relative_to(out).as_posix()
        known = recorded.get(_normalised(name), [])
        if name in BLANKS and not may_overwrite(path, partial(_has_digest, known)):
            continue  # it is there to be filled in, so it stays, and stops nothing
        if known:
            why_not = "has changed since mldrills wrote it"
            require_overwritable(path, partial(_has_digest, known), why_not)
            earlier[name] = known
        elif _normalised(name) in wanted:
            require_overwritable(path, None, "was not written by mldrills")
    return earlier


def _write_record(out: Path, files: dict[str, list[str]]) -> None:
    write_file(out / RECORD, json.dumps({"format": FORMAT, "files": files}, sort_keys=True))


def _normalised(name: str) -> str:
    """Normalise a file name, because some file systems ignore case and Unicode form."""
    return unicodedata.normalize("NFC", name).casefold()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _has_digest(known: Collection[str], content: bytes) -> bool:
    return _digest(content) in known
