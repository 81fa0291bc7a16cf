"""The output folder. A run replaces only the files that an earlier run wrote."""

import hashlib
import os
import shutil
import tempfile
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from grader.course.manifest import Digests, read_manifest, write_manifest
from grader.errors import InputError
from grader.overwriting import may_overwrite, require_overwritable
from grader.sheets.blanks import BLANKS

RECORD = ".mldrills-sheets.json"
_FOLDERS = ("sheets", "keys")


@contextmanager
def replacing(out: Path, names: Collection[str]) -> Iterator[Path]:
    """Yield a draft folder to write `names` in, and move them to `out` if the block succeeds.

    The caller holds a lock on `out`, so that folder exists.
    """
    _earlier_files(out, names)  # refuses before any work is done
    draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=out))
    try:
        for folder in _FOLDERS:
            (draft / folder).mkdir()
        yield draft
        _move(draft, out, names)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move(draft: Path, out: Path, names: Collection[str]) -> None:
    earlier = _earlier_files(out, names)  # again, since a file may have been edited meanwhile
    # A spreadsheet that someone has begun to fill in is not replaced.
    names = [n for n in names if n not in BLANKS or n in earlier or not os.path.lexists(out / n)]
    new = {_normalised(name): [_digest((draft / name).read_bytes())] for name in names}
    write_manifest(out / RECORD, {_normalised(name): old for name, old in earlier.items()}, new)
    for name in earlier:
        (out / name).unlink()
    for folder in _FOLDERS:
        (out / folder).mkdir(exist_ok=True)
    for name in names:
        shutil.move(draft / name, out / name)
    write_manifest(out / RECORD, new)


def _earlier_files(out: Path, names: Collection[str]) -> Digests:
    """Return the files of an earlier run, with their digests.

    Raises `InputError` if a file that someone else wrote or edited would be lost.
    """
    for folder in (out / name for name in _FOLDERS):
        if folder.exists() and not folder.is_dir():
            raise InputError(
                f"{folder} is a file, not a folder.", "Name another folder with --out."
            )
    recorded = read_manifest(out / RECORD)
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


def _normalised(name: str) -> str:
    """Normalise a file name, because some file systems ignore case and Unicode form."""
    return unicodedata.normalize("NFC", name).casefold()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _has_digest(known: Collection[str], content: bytes) -> bool:
    return _digest(content) in known
