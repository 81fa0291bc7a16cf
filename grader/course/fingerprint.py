"""Telling whether anything has changed that a course's code may depend on."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.machinery import PathFinder
from itertools import chain
from pathlib import Path

from grader.course.course import Course
from grader.course.reads import noted_reads, state_of
from grader.runner.imports import imported_names

# Text between quotes or slashes, which may be the name of a file or folder.
_NAME_IN_QUOTES = re.compile(r"(?<=['\"/])[^'\"/\n]+(?=['\"/])")
# These libraries open data files through Python, where `reads` sees it. Others may not.
_READ_IN_SIGHT = {"grader", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}
# These read through compiled code, another process or thread, or the network. `reads` sees none.
_READ_OUT_OF_SIGHT = {
    *("ctypes", "dbm", "shelve", "sqlite3"),
    *("concurrent", "multiprocessing", "subprocess", "threading"),
    *("ftplib", "http", "socket", "urllib"),
}
# Nor does it see a program that `os` starts, the environment, a test of whether a file is there, an
# address, or a reader of pandas or scipy that is not known to open its file through Python.
_FUNCTION_OUT_OF_SIGHT = re.compile(
    r"\.(?:system|popen|(?:posix_)?spawn[lvpe]*|environ|getenv"
    r"|exists|is_?file|is_?dir|stat|getsize|getmtime"
    r"|HDFStore|mmread|mminfo|read_(?!csv|table|fwf|json|excel|pickle|text|bytes)\w+)\b"
    r"|['\"]\w+://"
)
_CLOCKS = {"time", "timeit", "datetime"}


@lru_cache(1)
def fingerprint(course: Course) -> str:
    """A digest of the course's files and secret, mldrills' own files and what is installed."""
    own = [*_files(course.root / "solutions"), *_files(course.root / "templates")]
    sources = _sources(own)
    folders = [*_mentioned(course.root, sources), Path(__file__).parents[1]]
    reads = list(noted_reads(course.root))
    changed = (path for path, earlier in reads if earlier != state_of(path))
    watched = {*own, *changed, *chain(*map(_files, folders))}
    states = {str(path): state_of(path) for path in watched}
    installed = sorted(p.name for folder in sys.path for p in Path(folder).glob("*-info"))
    # A file that was saved during this run may have been read before that, or after, and one
    # that is read unnoticed may have changed at any time. The digest then holds the run's own
    # start, so that no other run shares it.
    opened = course.modules.opened_ns
    saved_since = any(time > opened for state in states.values() for time in state[1:])
    imported_from_outside = _sources({path for path, _state in reads if path.is_file()})
    in_doubt = saved_since or _may_read_unnoticed([*sources, *imported_from_outside])
    files = sorted(states.items())
    return digest_of((course.secret, files, installed, sys.version, in_doubt and opened))


def reads_clock(course: Course) -> bool:
    """Whether the checks import a clock, and so may judge the same code differently each time."""
    sources = _sources(_files(course.root / "solutions"))
    return any(name in _CLOCKS for source in sources for name in imported_names(source))


def digest_of(value: object) -> str:
    """A digest of a value's `repr`, which can be a file's name."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _may_read_unnoticed(sources: list[str]) -> bool:
    """Whether the code uses something that could read a file without that being noted."""
    imported = {name for source in sources for name in imported_names(source)}
    if any(map(_FUNCTION_OUT_OF_SIGHT.search, (*sources, *imported))):
        return True
    names = {name.partition(".")[0] for name in imported} - _READ_IN_SIGHT
    installed = [folder for folder in sys.path if folder.endswith("-packages")]
    return any(n in _READ_OUT_OF_SIGHT or PathFinder.find_spec(n, installed) for n in names)


def _sources(paths: Iterable[Path]) -> list[str]:
    """The text of each Python file among these."""
    return [path.read_text("utf-8-sig", "replace") for path in paths if path.suffix == ".py"]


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
