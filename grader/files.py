"""Reading what people saved, and writing without ever leaving half a file."""

import hashlib
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import InputError

_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def to_text(data: bytes) -> str | None:
    """The text in a file that a person saved, or None if it is not text."""
    from charset_normalizer import from_bytes

    # These settings turn off scoring, which takes √ or ≈ in a short file for a wrong encoding.
    encodings = ["utf_8", "utf_16", "cp949", "cp1252"]
    found = from_bytes(data, steps=1, chunk_size=1, threshold=9, cp_isolation=encodings).best()
    return None if found is None or "\0" in str(found) else str(found)


def file_stem(name: str) -> str:
    """A file name for a student's ID: the ID itself where that is safe, and never a path."""
    name = unicodedata.normalize("NFC", name)
    safe = re.sub(r"[^\w.@-]", "_", name).strip(".-")[:60]
    if safe == name and safe and not _DEVICES.fullmatch(safe.split(".")[0]):
        return name
    return f"_{safe}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that an interrupted run leaves the earlier file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_path(path)
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A draft folder whose contents move to `path` only if the block ends well."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists and is not empty.", "Name a new or empty folder.")
    path = path.resolve()
    draft = _draft_path(path)
    draft.mkdir(parents=True)
    try:
        yield draft
        # An existing folder is filled, not replaced: it may be the shell's working directory.
        path.mkdir(exist_ok=True)
        for entry in draft.iterdir():
            entry.rename(path / entry.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _draft_path(path: Path) -> Path:
    # A process ID would not do: in a container, a killed run and the next have the same one.
    return path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
