"""The comment by which handed-in work says which release it was done on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.i18n import current_language
from grader.releases.release import Release

_STAMP = re.compile(r"# mldrills release ([^\r\n]{1,100}?) ([0-9a-f]{12})\b")
LANGUAGE_LINE = re.compile(r"# mldrills language ([a-z]{2})\b")


class Stamp(NamedTuple):
    """What identifies a release in handed-in work."""

    assignment: str
    salt: str


def stamp_of(release: Release) -> Stamp:
    """The stamp that identifies this release."""
    return Stamp(release.assignment, release.salt)


def stamp_line(release: Release) -> str:
    """The comments that carry the current language and a release's stamp in a student's file."""
    stamp = f"# mldrills release {release.assignment} {release.salt}"
    return f"# mldrills language {current_language()}\n{stamp}"


def stamps_in(texts: Iterable[str]) -> list[Stamp]:
    """Every stamp in these texts, in order."""
    return [Stamp(*found.groups()) for text in texts for found in _STAMP.finditer(text)]
