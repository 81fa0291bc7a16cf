"""Telling whether anything has changed that a course's code may depend on."""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from glob import escape, glob
from importlib.util import find_spec
from pathlib import Path

from grader.course.course import Course

_IMPORTED = re.compile(r"(?m)^\s*(?:import|from) ([A-Za-z]\w*)")
# Text between quotes or slashes, which may be the name of a file or folder.
_NAME_IN_QUOTES = re.compile(r"(?<=['\"/])[^'\"/\n]+(?=['\"/])")
# A string that starts as `/`, `~/`, `../` or `C:\` does.
_OUTWARD_PATH = re.compile(r"""['"]((?:~?/|\.\./|[A-Za-z]:[/\\])[^'"\n]+)['"]""")
# A relative path may start from a folder at any of these depths in the course.
_STARTS = ("", "solutions", "solutions/topic", "solutions/topic/given")


@lru_cache(1)
def fingerprint(course: Course) -> str:
    """A digest of the course's files and secret, mldrills' own files and what is installed."""
    own = [*_files(course.root / "solutions"), *_files(course.root / "templates")]
    source = "\n".join(p.read_text("utf-8", "replace") for p in own if p.suffix == ".py")
    others = sorted({*_mentioned(course.root, source), Path(__file__).parents[1]})
    stats = {file: file.stat() for file in (*own, *(f for path in others for f in _files(path)))}
    states = [(str(file), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in stats.items()]
    installed = sorted(p.name for folder in sys.path for p in Path(folder).glob("*-info"))
    # A file that was saved during this run may have been read before that, or after. The digest
    # then holds the run's own start, so that no other run shares it.
    opened = course.modules.opened_ns
    saved_since = any(max(s.st_mtime_ns, s.st_ctime_ns) > opened for s in stats.values())
    return digest_of((course.secret, states, installed, sys.version, saved_since and opened))


def digest_of(value: object) -> str:
    """A digest of a value's `repr`, which can be a file's name."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _mentioned(root: Path, source: str) -> Iterator[Path]:
    """The files and folders that the course's code names or imports, in the course or beyond it.

    The course's folder also holds what mldrills writes, so it cannot simply count as a whole.
    """
    imported = set(_IMPORTED.findall(source))
    names = {"course.toml", *_NAME_IN_QUOTES.findall(source), *imported}
    yield from (path for path in root.iterdir() if {path.name, path.stem} & names)
    for text in _OUTWARD_PATH.findall(source):
        for start in _STARTS:
            # Unlike Path's methods, these never raise on a string that is no path after all.
            path = os.path.normpath(root / start / os.path.expanduser(text))  # noqa: PTH111
            yield from map(Path, filter(os.path.isfile, [path, *glob(f"{escape(path)}/*")]))  # noqa: PTH207
    for name in imported - sys.stdlib_module_names:
        with suppress(ValueError):  # a module that was loaded from no file has no spec
            spec = find_spec(name)
            if spec and spec.origin and "-packages" not in spec.origin:  # not an installed package
                yield from map(Path, spec.submodule_search_locations or [spec.origin])


def _files(path: Path) -> Iterator[Path]:
    """This file, or the files in this folder, without hidden ones and Python's own caches."""
    if path.is_file():
        yield path
    for folder, inner, names in os.walk(path, followlinks=True):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "__pycache__")
        yield from filter(Path.exists, (Path(folder, name) for name in sorted(names)))
