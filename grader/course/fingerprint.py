"""Telling whether anything has changed that a course's code may depend on."""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

from grader.course.course import Course
from grader.course.reads import changed_since_read, state_of

# Text between quotes or slashes, which may be the name of a file or folder.
_NAME_IN_QUOTES = re.compile(r"(?<=['\"/])[^'\"/\n]+(?=['\"/])")


@lru_cache(1)
def fingerprint(course: Course) -> str:
    """A digest of the course's files and secret, mldrills' own files and what is installed."""
    own = [*_files(course.root / "solutions"), *_files(course.root / "templates")]
    folders = [*_mentioned(course.root, own), Path(__file__).parents[1]]
    watched = {*own, *changed_since_read(course.root), *chain(*map(_files, folders))}
    states = {str(path): state_of(path) for path in watched}
    installed = sorted(p.name for folder in sys.path for p in Path(folder).glob("*-info"))
    # A file that was saved during this run may have been read before that, or after. The digest
    # then holds the run's own start, so that no other run shares it.
    opened = course.modules.opened_ns
    saved_since = any(time > opened for state in states.values() for time in state[1:])
    files = sorted(states.items())
    return digest_of((course.secret, files, installed, sys.version, saved_since and opened))


def digest_of(value: object) -> str:
    """A digest of a value's `repr`, which can be a file's name."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _mentioned(root: Path, files: list[Path]) -> list[Path]:
    """What the code names in the course's folder, since a compiled library may read it unnoticed.

    The folder also holds what mldrills writes, so it cannot simply count as a whole.
    """
    source = "\n".join(p.read_text("utf-8", "replace") for p in files if p.suffix == ".py")
    names = {"course.toml", *_NAME_IN_QUOTES.findall(source)}
    return [path for path in root.iterdir() if path.name in names]


def _files(path: Path) -> Iterator[Path]:
    """This file, or the files in this folder, without hidden ones and Python's own caches."""
    if path.is_file():
        yield path
    for folder, inner, names in os.walk(path, followlinks=True):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "__pycache__")
        yield from filter(Path.exists, (Path(folder, name) for name in sorted(names)))
