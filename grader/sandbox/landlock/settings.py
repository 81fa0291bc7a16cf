"""Which paths Landlock lets a worker read: the libraries, except for any course among them."""

from pathlib import Path
from typing import Any

from grader.sandbox.forking.paths import courses, library_roots, package_folders, paths_avoiding


def landlock_jail(course: Path) -> dict[str, Any]:
    """The settings of `jail.Jail`."""
    roots = library_roots()
    barred = courses(course, roots)
    # Landlock can only grant access, so a folder with a course in it is granted entry by entry.
    whole = {path for root in roots for path in paths_avoiding(root, barred)}
    return {
        "jail": "grader.sandbox.landlock.jail",
        "whole": sorted(map(str, whole)),  # these can be read, with everything beneath them
        # These can only be listed, which `import` needs even beside a course.
        "names_only": sorted(map(str, (package_folders() & roots) - barred - whole)),
    }
