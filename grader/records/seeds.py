"""Randomness that depends only on its names: not on the process, the platform or the order."""

import hashlib
import json


def stable_hash(*names: object) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(names).encode()).digest()[:16])
