"""Limits that Linux enforces by itself."""

import resource
from pathlib import Path


def lower_limit(kind: int, value: int) -> None:
    """Set a resource's soft and hard limits to `value`, or to the hard limit if that is lower."""
    _soft, hard = resource.getrlimit(kind)
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def limit_memory(extra: int) -> None:
    """Limit this process's memory to `extra` bytes more than it uses with its libraries loaded."""
    pages = int(Path("/proc/self/statm").read_bytes().split()[0])
    lower_limit(resource.RLIMIT_AS, pages * resource.getpagesize() + extra)
