"""Randomness that depends only on its names: not on the process, the platform or the order."""

import hashlib
import json


def stable_hash(*names: object) -> int:
    """A 128-bit hash of JSON values that is the same in every process and on every platform."""
    return int.from_bytes(hashlib.sha256(json.dumps(names).encode()).digest()[:16])


def short_hash(*names: object) -> str:
    """The first 12 hexadecimal digits of `stable_hash`, for a name that people may see."""
    return f"{stable_hash(*names):032x}"[:12]
