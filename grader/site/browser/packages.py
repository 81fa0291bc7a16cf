"""Fetching one of the course's packages only when some code imports it."""

from collections.abc import Collection

from grader.i18n import _
from grader.packages import pip_name


class FetchFirst(Exception):
    """Ends a command, so that the worker can fetch packages and then run it again."""


class Packages:
    """The last finder on `sys.meta_path`. It finds nothing, and notes what was looked for."""

    def __init__(self, listed: Collection[str]) -> None:
        self.listed = listed  # by the course
        self.missed: set[str] = set()  # those of them that were imported, and are not here
        self.tried: set[str] = set()  # those that the worker has tried to fetch for this request

    def find_spec(self, name: str, path: object, _target: object = None) -> None:
        """Note an import that no other finder could serve."""
        if path is None and pip_name(name) in self.listed:
            self.missed.add(pip_name(name))

    def fetch_missed(self) -> None:
        """Raise `FetchFirst` if code has imported a package that may yet be fetched."""
        if self.missed - self.tried:
            raise FetchFirst(*sorted(self.missed - self.tried))


def cannot_be_had(packages: Collection[str]) -> str:
    """What a learner is told of code that needs these packages."""
    return _(
        "This needs {package}, which this page could not load. That says nothing about your code.",
        package=min(packages),
    )
