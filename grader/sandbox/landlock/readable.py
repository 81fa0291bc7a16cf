"""Which paths a confined worker may read: the libraries, except for any course among them."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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


class Readable(NamedTuple):
    """The paths that a worker is given access to."""

    whole: list[str]  # these can be read, with everything beneath them
    names_only: list[str]  # these can only be listed, which `import` needs even beside a course


def readable(course: Path) -> Readable:
    """Return the paths of Python and its libraries, leaving out this course and built-in ones."""
    packages = [*library_folders(), *map(sysconfig.get_path, ("stdlib", "platstdlib"))]
    linked = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    named = [
        *packages,
        *(f"{prefix}/lib" for prefix in (sys.base_prefix, sys.base_exec_prefix)),
        *(path for path in linked if path.startswith("/") and Path(path).name.startswith("lib")),
        *_SYSTEM_LIBRARIES,
        *map(os.path.expanduser, _SYSTEM_DATA),
    ]
    roots = {Path(path).resolve() for path in named if os.access(path, os.R_OK)}
    copies = [copy for root in roots for where in _INSTALLED_COURSES for copy in root.glob(where)]
    barred = {path.resolve() for path in (course, PACKAGE / "builtin", *copies)}
    if (PACKAGE.parent / "course.toml").is_file():
        barred.add(PACKAGE.parent.resolve())
    whole = {str(path) for root in roots for path in _paths_avoiding(root, barred)}
    listed = {Path(path).resolve() for path in packages} & (roots - barred)
    return Readable(sorted(whole), sorted({*map(str, listed)} - whole))


def _paths_avoiding(path: Path, barred: set[Path]) -> Iterator[Path]:
    """Yield paths that cover everything under `path` except the barred folders.

    Landlock can only grant access, so a folder with a course in it is granted entry by entry.
    """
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
            yield from _paths_avoiding(entry, inside)
        else:
            yield entry
