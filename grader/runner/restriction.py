"""Noticing that a call ran a library which its topic does not allow."""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from cProfile import Profile


@contextmanager
def watching(libraries: Sequence[str], used: list[str]) -> Iterator[None]:
    """Add to `used` those of these loaded libraries whose code runs inside the block.

    The profiler is written in C, so it slows loops little, and it leaves pdb's tracing alone.
    """
    profiles: list[Profile] = []

    def start(*_event: object) -> None:
        sys.setprofile(None)
        profiles.append(Profile(subcalls=False, builtins=False))
        with suppress(ValueError):  # from Python 3.12, the first one sees every thread
            profiles[-1].enable()

    threading.setprofile(start)
    start()
    try:
        yield
    finally:
        profiles[0].disable()
        threading.setprofile(None)
        files = {
            entry.code.co_filename
            for profile in profiles
            for entry in profile.getstats()
            # An import statement may run a package's `__getattr__`, and importing is allowed.
            if not isinstance(entry.code, str) and entry.code.co_name != "__getattr__"
        }
        for library in libraries:
            if any(file.startswith(_locations(library)) for file in files):
                used.append(library)


def _locations(library: str) -> tuple[str, ...]:
    """Return the prefixes of the paths of a loaded library's files."""
    names = getattr(sys.modules.get(library), "__dict__", {})
    if "__path__" in names:
        return tuple(folder + os.sep for folder in names["__path__"])
    return (names["__file__"],) if names.get("__file__") else ()
