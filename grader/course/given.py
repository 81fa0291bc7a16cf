"""The given files of several topics, which all lie in one folder with a student's own."""

import filecmp
import site
from collections.abc import Collection, Iterable
from importlib.machinery import PathFinder
from pathlib import Path

from grader.course.modules import Modules
from grader.course.settings import TAKEN_NAMES
from grader.errors import CourseError
from grader.records.topic import Topic

MAX_GIVEN_MB = 50
# What mldrills itself puts beside a notebook, or reads from a hand-in.
_OUR_FILES = ("answers.txt", "drills.kit", "drills.py", "pytest.ini", "__init__.py")


def given_files(topics: Iterable[Topic]) -> dict[str, bytes]:
    """The bytes of all that these topics give, by path within the folder that they share."""
    return {name: data for topic in topics for name, data in topic.given.files.items()}


def require_givable(modules: Modules, topic: str, topics: Collection[str]) -> None:
    """Raise `CourseError` if a topic's given files clash with anything, or are too large."""
    given = modules.given(topic)
    if given.folder is None:
        return
    for name in sorted(given.importable):
        installed = PathFinder.find_spec(name, site.getsitepackages())
        if name.lower() in topics or name in TAKEN_NAMES or (installed and installed.origin):
            hidden = "topic" if name.lower() in topics else "library or module"
            cause = f"the given module `{name}` would hide the {hidden} of that name."
            raise CourseError.at(given.folder, None, cause, "Rename it.")
    for name, path in given.paths.items():
        if name in _OUR_FILES or name.endswith(".ipynb"):
            cause = "this would be taken for a student's work, or for a file of mldrills'."
            raise CourseError.at(path, None, cause, "Rename it.")
    # Windows and macOS do not tell names apart by case.
    first: dict[str, Path] = {name.casefold(): path for name, path in given.paths.items()}
    own = set(first)
    for name, path in (pair for other in topics for pair in modules.given(other).paths.items()):
        earlier = first.setdefault(name.casefold(), path)
        if name.casefold() in own and earlier != path and not filecmp.cmp(earlier, path, False):
            cause = f"{path} is another file of this name, and students get both in one folder."
            raise CourseError.at(earlier, None, cause, "Rename one, or make them the same.")
    sizes = {path: path.stat().st_size / 2**20 for path in first.values()}
    if (total := sum(sizes.values())) > MAX_GIVEN_MB:
        cause = (
            f"the given files come to {total:.1f} MB, and the limit is {MAX_GIVEN_MB} MB in all."
        )
        fix = "This is the largest. Give fewer rows, or compress it."
        raise CourseError.at(max(sizes, key=sizes.__getitem__), None, cause, fix)
