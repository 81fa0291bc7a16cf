"""Results that are slow to compute, kept for as long as nothing that they came from changes."""

import pickle
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from grader.course.course import Course
from grader.course.fingerprint import digest_of, fingerprint

T = TypeVar("T")


class Cache:
    """Values by key, in `.mldrills/cache/NAME`. What is lost or damaged is simply not found.

    It is emptied when the course changes, or the `repr` of `depends_on`.
    """

    def __init__(self, course: Course, name: str, depends_on: object = None) -> None:
        self._course, self._depends_on = course, depends_on
        self._parent = course.root / ".mldrills" / "cache" / name

    def get(self, key: object) -> Any:
        """What was put under a key with the same `repr`, if the course is as it was then."""
        with suppress(OSError, zlib.error):  # zlib's checksum notices damage
            return pickle.loads(zlib.decompress(self._path(key).read_bytes()))
        return None

    def put(self, key: object, value: object) -> None:
        """Keep a value, if the folder can be written."""
        with suppress(OSError):
            self._path(key).write_bytes(zlib.compress(pickle.dumps(value), 1))

    def remember(self, key: object, compute: Callable[[], T]) -> T:
        """What `compute` returns. `key` holds all that it depends on besides the course."""
        value: T | None = self.get(key)
        if value is None:
            value = compute()
            self.put(key, value)
        return value

    def _path(self, key: object) -> Path:
        return self._folder / digest_of(key)

    @cached_property
    def _folder(self) -> Path:
        """The folder for the course as it is now. Those for its earlier states are removed."""
        folder = self._parent / digest_of((fingerprint(self._course), self._depends_on))
        for other in self._parent.glob("*"):
            if other != folder:
                shutil.rmtree(other, ignore_errors=True)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return folder
