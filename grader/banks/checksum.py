"""A checksum inside an export, which tells a later run that it may replace the file."""

import hashlib
from pathlib import Path

from grader.errors import InputError
from grader.overwriting import require_overwritable

_MARK = b"mldrills export, format 1, sha256 "
_DIGITS = 64
# An export ends with this placeholder, in a comment, until `with_checksum` fills it in.
BLANK_CHECKSUM = _MARK + b"0" * _DIGITS


def with_checksum(content: bytes) -> bytes:
    """Return `content` with its checksum filled in. The checksum covers all the other bytes."""
    before, _mark, rest = content.rpartition(_MARK)
    after = rest[_DIGITS:]
    return before + _MARK + hashlib.sha256(before + after).hexdigest().encode() + after


def require_replaceable(path: Path) -> None:
    """Raise `InputError` unless `path` is free or holds an unedited export."""
    if path.is_dir():
        raise InputError(f"{path} is a folder.", "Give --out the name of a file.")
    why_not = "is not an export of mldrills, or has changed since"
    require_overwritable(path, lambda content: content == with_checksum(content), why_not)
