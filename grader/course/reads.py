"""Noting the other files that a course's code reads, so that no cache outlasts a change to one.

Python reports each file that is opened to an audit hook. A note of the file's state goes into the
cache folder, since the code may be running in a fork.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from types import FrameType
from typing import Any

from grader.files import write_file
from grader.records.seeds import short_hash
from grader.runner.imports import is_among_packages

State = list[int]  # a file's size and times. Empty if there is no such file

_NOTES = ".mldrills/cache/read"
_EVENTS = frozenset({"open", "os.listdir", "os.scandir"})
_SYSTEM = ("/dev/", "/proc/", "/sys/", str(Path(os.__file__).parent))
_roots: dict[str, Path] = {}  # of the courses, by the name of the package that holds their code
_written: set[Path] = set()  # by that code itself, so no input to it


def note_reads(package: str, root: Path) -> None:
    """From now on, note what the modules in this package read."""
    if not _roots:
        sys.addaudithook(_on_event)
    _roots[package] = root


def noted_reads(root: Path) -> Iterator[tuple[Path, State | None]]:
    """Each file and folder that the course's code has read, with the state that it was then in."""
    for note in (root / _NOTES).glob("[!.]*"):
        try:
            name, earlier = json.loads(note.read_bytes())
        except ValueError:  # damaged, so nothing that was cached before can be trusted
            name, earlier = note, None
        yield Path(name), earlier


def state_of(path: Path) -> State:
    """What changes whenever a file is saved, or a folder gains or loses an entry."""
    try:
        found = path.stat()
    except OSError:
        return []
    return [found.st_size, found.st_mtime_ns, found.st_ctime_ns]


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    name = os.fsdecode(arguments[0])
    if is_among_packages(name) or name.startswith(_SYSTEM):
        return
    caller = sys._getframe(1)
    if event != "open" and _package_of(caller) == "importlib":  # it is searching for a module
        return
    if root := _course_behind(caller):
        with suppress(OSError, ValueError):
            path = Path(source_from_cache(name) if name.endswith(".pyc") else name).absolute()
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_EXCL | os.O_TRUNC):
                _written.add(path)
            elif path not in _written:
                _note(root, path, tuple(state_of(path)))


def _course_behind(frame: FrameType | None) -> Path | None:
    """The course whose code made this call, perhaps through a library but not through mldrills."""
    while frame and (package := _package_of(frame)) != "grader":
        if package in _roots:
            return _roots[package]
        frame = frame.f_back
    return None


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


@cache
def _note(root: Path, path: Path, state: tuple[int, ...]) -> None:
    own = (root / "solutions", root / "templates")  # always watched, but for their hidden files
    real = path.resolve()
    is_inside = any(map(real.is_relative_to, own))
    if not is_inside or any(name.startswith(".") for name in real.relative_to(root).parts):
        note = root / _NOTES / short_hash(str(path), state)
        if not note.exists():
            write_file(note, json.dumps([str(path), state]))
