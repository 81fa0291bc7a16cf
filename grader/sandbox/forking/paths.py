"""Where the libraries are, which a worker needs, and the courses, which it must not read."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from grader.sandbox.interpreter import PACKAGE, library_folders

_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_DATA = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "/usr/share/matplotlib",
)
_INSTALLED_COURSES = ("grader/builtin", "python*/*-packages/grader/builtin")


def package_folders() -> set[Path]:
    """The folders that a worker imports from."""
    named = [*library_folders(), *map(sysconfig.get_path, ("stdlib", "platstdlib"))]
    return {Path(path).resolve() for path in named}


def library_roots() -> set[Path]:
    """The paths of Python, its packages, and the system's libraries and fonts."""
    linked = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    named = [
        *map(str, package_folders()),
        *(f"{prefix}/lib" for prefix in (sys.base_prefix, sys.base_exec_prefix)),
        *(path for path in linked if path.startswith("/") and Path(path).name.startswith("lib")),
        *_SYSTEM_LIBRARIES,
        *map(os.path.expanduser, _SYSTEM_DATA),
    ]
    return {Path(path).resolve() for path in named if os.access(path, os.R_OK)}


def courses(course: Path, roots: set[Path]) -> set[Path]:
    """This course, and every copy of the built-in one in the engine or among these libraries."""
    copies = [copy for root in roots for where in _INSTALLED_COURSES for copy in root.glob(where)]
    barred = {path.resolve() for path in (course, PACKAGE / "builtin", *copies)}
    if (PACKAGE.parent / "course.toml").is_file():
        barred.add(PACKAGE.parent.resolve())
    return barred


def paths_avoiding(path: Path, barred: set[Path]) -> Iterator[Path]:
    """Yield paths that cover everything under `path` except the barred folders."""
    if path in barred:
        return
    inside = {other for other in barred if other.is_relative_to(path)}
    if not inside:
        yield path
        return
    holders = {other.relative_to(path).parts[0] for other in inside}
    for entry in path.iterdir():
        if entry.is_symlink():  # access to its target depends on the target's own path
            continue
        if entry.name in holders:
            yield from paths_avoiding(entry, inside)
        else:
            yield entry
