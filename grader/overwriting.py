"""The one rule for replacing a file: mldrills overwrites only what it wrote itself."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from grader.errors import InputError

# Given a file's bytes, whether mldrills wrote it and nobody has edited it since.
IsOurs = Callable[[bytes], bool]


def may_overwrite(path: Path, is_ours: IsOurs | None) -> bool:
    """Whether writing to `path` would lose nobody's work. With None, nothing there is ours."""
    if not os.path.lexists(path):
        return True
    return is_ours is not None and path.is_file() and is_ours(path.read_bytes())


def require_overwritable(
    path: Path,
    is_ours: IsOurs | None,
    why_not: str,
    fix: str = "Move or rename it, or name another place with --out.",
) -> None:
    """Raise `InputError` unless `path` may be overwritten. `why_not` follows the file's name."""
    if not may_overwrite(path, is_ours):
        raise InputError(f"{path} {why_not}, so it is left alone.", fix)


def text_digest(content: bytes) -> str:
    """A short hash of a text file, which git's conversion of line ends does not change."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
