"""A digest inside an export, by which a later run knows that it may replace the file."""

import hashlib
from pathlib import Path

from grader.errors import InputError
from grader.overwriting import require_overwritable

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
    why_not = "is not an export of mldrills, or has changed since"
    require_overwritable(path, lambda content: content == stamped(content), why_not)
