"""A digest inside an export, by which a later run knows that it may replace the file."""

import hashlib
from pathlib import Path

from grader.errors import InputError

_MARK = b"mldrills export, format 1, sha256 "
_DIGITS = 64
# An export ends with this, in a comment.
BLANK = _MARK + b"0" * _DIGITS


def stamped(content: bytes) -> bytes:
    """With the digest of everything around the stamp filled in."""
    before, _mark, rest = content.rpartition(_MARK)
    after = rest[_DIGITS:]
    return before + _MARK + hashlib.sha256(before + after).hexdigest().encode() + after


def require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder.", "Give --out the name of a file.")
    if path.exists() and (content := path.read_bytes()) != stamped(content):
        raise InputError(
            f"{path} is not an export of mldrills, or has changed since, so it is left alone.",
            "Move or rename it, or name another file with --out.",
        )
