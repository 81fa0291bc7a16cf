"""Results that are slow to compute, kept for as long as nothing that they came from changes."""

import hashlib
import os
import pickle
import re
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from glob import escape, glob
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from grader.course.course import Course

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
        return self._folder / _name_for(key)

    @cached_property
    def _folder(self) -> Path:
        """The folder for the course as it is now. Those for its earlier states are removed."""
        folder = self._parent / _name_for((fingerprint(self._course), self._depends_on))
        for other in self._parent.glob("*"):
            if other != folder:
                shutil.rmtree(other, ignore_errors=True)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return folder


@lru_cache(1)
def fingerprint(course: Course) -> str:
    """A digest of the course's files and secret, mldrills' own files and what is installed."""
    own = [*_files(course.root / "solutions"), *_files(course.root / "templates")]
    source = "\n".join(p.read_text("utf-8", "replace") for p in own if p.suffix == ".py")
    # The folder also holds what mldrills writes, so the rest counts only where the code names it.
    quoted = re.findall(r"(?<=['\"/])[^'\"/\n]+(?=['\"/])", source)
    imported = set(re.findall(r"(?m)^\s*(?:import|from) ([A-Za-z]\w*)", source))
    named = {"course.toml", *quoted, *imported}
    others = (p for p in sorted(course.root.iterdir()) if {p.name, p.stem} & named)
    watched = sorted({*others, *_outside(course.root, source, imported), Path(__file__).parents[1]})
    files = [*own, *(file for path in watched for file in _files(path))]
    states = [(str(p), (s := p.stat()).st_size, s.st_mtime_ns, s.st_ctime_ns) for p in files]
    installed = sorted(p.name for folder in sys.path for p in Path(folder).glob("*-info"))
    # A file that was saved during this run may have been read before that, or after.
    opened = course.modules.opened_ns
    is_unsettled = any(max(times) > opened for _name, _size, *times in states)
    everything = (course.secret, states, installed, sys.version, is_unsettled and opened)
    return _name_for(everything)


def _outside(root: Path, source: str, imported: set[str]) -> Iterator[Path]:
    """What the course's code names by a path, or imports, that lies beyond the course."""
    for text in re.findall(r"""['"]((?:~?/|\.\./|[A-Za-z]:[/\\])[^'"\n]+)['"]""", source):
        for depth in range(4):  # a relative path may start at the course, or as deep as given/
            path = os.path.normpath(root.joinpath(*"_" * depth, os.path.expanduser(text)))  # noqa: PTH111
            yield from map(Path, filter(os.path.isfile, [path, *glob(f"{escape(path)}/*")]))  # noqa: PTH207
    for spec in map(find_spec, imported - sys.stdlib_module_names):
        if spec and spec.origin and "-packages" not in spec.origin:  # not an installed package
            yield from map(Path, spec.submodule_search_locations or [spec.origin])


def _name_for(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _files(path: Path) -> Iterator[Path]:
    """This file, or the files in this folder, without hidden ones and Python's own caches."""
    if path.is_file():
        yield path
    for folder, inner, names in os.walk(path, followlinks=True):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "__pycache__")
        yield from filter(Path.exists, (Path(folder, name) for name in sorted(names)))
