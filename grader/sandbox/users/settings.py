"""Which paths must be closed to other users before a worker may run as one."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from grader.sandbox.forking.paths import courses, library_roots, package_folders, paths_avoiding

_COURSE_PARTS = ("solutions", "templates", "releases", ".mldrills")


def user_jail(course: Path, private: Iterable[Path]) -> dict[str, Any]:
    """The settings of `jail.Jail`. `private` are the run's other files, such as its submissions."""
    roots = library_roots()
    # A link would lead around a closed course folder.
    parts = (path for name in _COURSE_PARTS for path in (course / name, *course.glob(f"{name}/*")))
    linked = (path for path in parts if path.is_symlink())
    copies = filter(Path.exists, courses(course, roots))
    named = {path.resolve() for path in (*copies, *linked, *private)}
    # A folder with Python's environment in it has to stay open, so its other entries are listed.
    needed = {root if _environment(root) in named else _environment(root) for root in roots}
    closed = {part for path in named for part in paths_avoiding(path, needed)}
    return {
        "jail": "grader.sandbox.users.jail",
        "packages": sorted(str(folder) for folder in package_folders() if folder.is_dir()),
        "private": sorted(str(path) for path in closed if closed.isdisjoint(path.parents)),
    }


def _environment(library: Path) -> Path:
    """The virtual environment that a library folder is in, or else the folder itself."""
    return next((one for one in library.parents if (one / "pyvenv.cfg").is_file()), library)
