"""A temporary limit on this process's memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def memory_limit(megabytes: int) -> Iterator[None]:
    """Limit further memory use, so that an endlessly growing list cannot freeze the machine."""
    try:
        import resource

        pages = int(Path("/proc/self/statm").read_bytes().split()[5])
        earlier = resource.getrlimit(resource.RLIMIT_DATA)
        limit = pages * resource.getpagesize() + megabytes * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (limit, earlier[1]))
    except (ImportError, OSError, ValueError):  # not Linux, or there is a lower limit already
        earlier = None
    try:
        yield
    finally:
        if earlier:
            resource.setrlimit(resource.RLIMIT_DATA, earlier)
