"""The comment by which handed-in work says which release it was done on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.releases.release import Release

_STAMP = re.compile(r"# mldrills release ([^\r\n]{1,100}?) ([0-9a-f]{12})\b")


class Stamp(NamedTuple):
    assignment: str
    salt: str


def stamp_of(release: Release) -> Stamp:
    return Stamp(release.assignment, release.salt)


def stamp_line(release: Release) -> str:
    return f"# mldrills release {release.assignment} {release.salt}"


def stamps_in(texts: Iterable[str]) -> list[Stamp]:
    return [Stamp(*found.groups()) for text in texts for found in _STAMP.finditer(text)]
