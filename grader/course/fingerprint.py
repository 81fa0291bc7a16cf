"""Telling whether anything has changed that a course's code may depend on."""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from importlib.machinery import PathFinder
from itertools import chain
from pathlib import Path

from grader.course.course import Course
from grader.course.reads import changed_since_read, state_of
from grader.runner.imports import imported_names

# Text between quotes or slashes, which may be the name of a file or folder.
_NAME_IN_QUOTES = re.compile(r"(?<=['\"/])[^'\"/\n]+(?=['\"/])")
# These libraries open data files through Python, where `reads` sees it. Others may not.
_READ_IN_SIGHT = {"grader", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}
# These run code that is compiled, or in another process or thread, which `reads` cannot trace.
_READ_OUT_OF_SIGHT = {"concurrent", "ctypes", "multiprocessing", "subprocess", "threading"}


@lru_cache(1)
def fingerprint(course: Course) -> str:
    """A digest of the course's files and secret, mldrills' own files and what is installed."""
    own = [*_files(course.root / "solutions"), *_files(course.root / "templates")]
    sources = [path.read_text("utf-8-sig", "replace") for path in own if path.suffix == ".py"]
    folders = [*_mentioned(course.root, sources), Path(__file__).parents[1]]
    watched = {*own, *changed_since_read(course.root), *chain(*map(_files, folders))}
    states = {str(path): state_of(path) for path in watched}
    installed = sorted(p.name for folder in sys.path for p in Path(folder).glob("*-info"))
    # A file that was saved during this run may have been read before that, or after, and one
    # that is read unnoticed may have changed at any time. The digest then holds the run's own
    # start, so that no other run shares it.
    opened = course.modules.opened_ns
    saved_since = any(time > opened for state in states.values() for time in state[1:])
    in_doubt = saved_since or _may_read_unnoticed(sources)
    files = sorted(states.items())
    return digest_of((course.secret, files, installed, sys.version, in_doubt and opened))


def digest_of(value: object) -> str:
    """A digest of a value's `repr`, which can be a file's name."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _may_read_unnoticed(sources: list[str]) -> bool:
    """Whether the code imports something that could read a file without that being noted."""
    imported = (name for source in sources for name in imported_names(source))
    names = {name.partition(".")[0] for name in imported} - _READ_IN_SIGHT
    installed = [folder for folder in sys.path if folder.endswith("-packages")]
    return any(n in _READ_OUT_OF_SIGHT or PathFinder.find_spec(n, installed) for n in names)


def _mentioned(root: Path, sources: list[str]) -> list[Path]:
    """What the code names in the course's folder, since a compiled library may read it unnoticed.

    The folder also holds what mldrills writes, so it cannot simply count as a whole.
    """
    names = {"course.toml", *_NAME_IN_QUOTES.findall("\n".join(sources))}
    return [path for path in root.iterdir() if path.name in names]


def _files(path: Path) -> Iterator[Path]:
    """This file, or the files in this folder, without hidden ones and Python's own caches."""
    if path.is_file():
        yield path
    for folder, inner, names in os.walk(path, followlinks=True):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "__pycache__")
        yield from filter(Path.exists, (Path(folder, name) for name in sorted(names)))
